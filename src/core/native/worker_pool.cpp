#include "worker_pool.hpp"

#include <algorithm>

namespace limner {

WorkerPool::WorkerPool(int workers)
    : size_(workers > 0 ? workers : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8)) {}

WorkerPool::~WorkerPool() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::run(int jobs, const Work& work) {
    for (int worker = static_cast<int>(threads_.size()) + 1; worker < size_; ++worker)
        threads_.emplace_back([this, worker] { serve(worker); });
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
