#include "cpu/worker_pool.hpp"

#include <algorithm>

namespace limner {

WorkerPool::WorkerPool(int workers) {
    if (workers < 1) workers = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
    for (int worker = 1; worker < workers; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
}

WorkerPool::~WorkerPool() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::run(int jobs, const Work& work) {
    std::unique_lock lock(mutex_);
    work_ = &work;
    jobs_ = jobs;
    taken_ = done_ = 0;
    posted_.notify_all();
    takeJobs(lock, 0);
    finished_.wait(lock, [this] { return done_ == jobs_; });
}

void WorkerPool::serve(int worker) {
    std::unique_lock lock(mutex_);
    while (!closing_) {
        takeJobs(lock, worker);
        posted_.wait(lock, [this] { return closing_ || taken_ < jobs_; });
    }
}

void WorkerPool::takeJobs(std::unique_lock<std::mutex>& lock, int worker) {
    while (taken_ < jobs_) {
        const int job = taken_++;
        lock.unlock();
        (*work_)(job, worker);
        lock.lock();
        if (++done_ == jobs_) finished_.notify_one();
    }
}

} // namespace limner
