#pragma once

#include "storage_request.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace limner::net {

struct StorageJob {
    StorageRequest request;
    std::function<void(StorageResult)> done;
    double date = 0; ///< When it was asked, in seconds since 1970.
    StorageResult result{};
};

/// A thread that works through requests in batches, in their order.
class JobQueue {
public:
    /// Fills in each job's result. If it throws, that is the failure of the batch, and of all that wait behind it.
    using Work = std::function<void(std::vector<StorageJob>&)>;

    explicit JobQueue(Work work) : work_(std::move(work)) {}
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    /// Finishes those that are waiting.
    ~JobQueue();

    /// Any thread may call it. If too much is waiting, the job fails at once.
    void push(StorageJob job);

private:
    void serve();
    std::vector<StorageJob> take(std::size_t most);

    Work work_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<StorageJob> jobs_;
    std::size_t bytes_ = 0;
    bool stopping_ = false;
    std::thread thread_; // started by the first job
};

} // namespace limner::net
