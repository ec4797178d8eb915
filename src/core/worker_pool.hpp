#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace limner {

#ifdef __wasm__

/// A browser's game runs on any static host, and so has no threads.
class WorkerPool {
public:
    explicit WorkerPool(int /*workers*/) {}
    static int size() { return 1; }
    static void run(int jobs, const auto& work) {
        for (int job = 0; job < jobs; ++job) work(job, 0);
    }
};

#else

/// Threads that share out numbered jobs with their caller, and sleep in between. They start when first needed.
class WorkerPool {
public:
    using Work = std::function<void(int job, int worker)>;

    /// `workers` counts the calling thread, which is worker 0. 0 chooses by the machine.
    explicit WorkerPool(int workers);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    int size() const { return size_; }
    /// Returns when all are done. It does not wait for a worker that wakes too late to take one.
    void run(int jobs, const Work& work);

private:
    void serve(int worker);
    void takeJobs(std::unique_lock<std::mutex>& lock, int worker);

    int size_;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    const Work* work_ = nullptr;
    int jobs_ = 0;
    int taken_ = 0;
    int done_ = 0;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

#endif

/// Calls `work(job, worker)` for each job, on this thread alone if `pool` is null. It allocates nothing.
void runJobs(WorkerPool* pool, int jobs, const auto& work) {
    if (pool && jobs > 1) return pool->run(jobs, std::cref(work));
    for (int job = 0; job < jobs; ++job) work(job, 0);
}

} // namespace limner
