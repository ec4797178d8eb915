#include "storage/job_queue.hpp"

namespace limner::net {
namespace {

constexpr std::size_t largestBatch = 256;
constexpr std::size_t mostBytes = 128 << 20;

std::size_t sizeOf(const StorageJob& job) {
    return 1024 + job.request.text.size();
}

} // namespace

JobQueue::~JobQueue() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void JobQueue::push(StorageJob job) {
    std::unique_lock lock(mutex_);
    if (bytes_ > mostBytes) {
        lock.unlock();
        return job.done({.error = "the database is too far behind"});
    }
    bytes_ += sizeOf(job);
    jobs_.push_back(std::move(job));
    if (!thread_.joinable()) thread_ = std::thread([this] { serve(); });
    changed_.notify_one();
}

std::vector<StorageJob> JobQueue::take(std::size_t most) {
    const std::scoped_lock lock(mutex_);
    std::vector<StorageJob> batch;
    for (; !jobs_.empty() && batch.size() < most; jobs_.pop_front()) {
        bytes_ -= sizeOf(jobs_.front());
        batch.push_back(std::move(jobs_.front()));
    }
    return batch;
}

void JobQueue::serve() {
    for (;;) {
        {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
        }
        std::vector<StorageJob> batch = take(largestBatch);
        if (batch.empty()) return;
        try {
            work_(batch);
            for (StorageJob& job : batch) job.done(std::move(job.result));
        } catch (const std::runtime_error& error) {
            // Each later batch could wait seconds for the same failure.
            for (const StorageJob& job : batch) job.done({.error = error.what()});
            for (const StorageJob& job : take(~std::size_t{0})) job.done({.error = error.what()});
        }
    }
}

} // namespace limner::net
