#pragma once

#include "listing.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace limner::net {

/// One version of a file that is served.
struct Resource {
    std::filesystem::path file;
    os::FileStamp stamp;
    std::string version;                        ///< For its entity tag.
    std::shared_ptr<const std::string> bytes{}; ///< If set, these are served in place of the file's contents.
    std::string variant{}; ///< Distinguishes those bytes from other replacements for the same file.
};

/// Compresses each version of a file once, on a thread of its own, and keeps up to 32 MB. What clients ask for never
/// displaces anything, so they cannot make it do the same work twice. Any thread may call it.
class GzipCache {
public:
    using Bytes = std::shared_ptr<const std::string>;
    using Reply = std::function<void(Bytes)>;

    GzipCache();
    GzipCache(const GzipCache&) = delete;
    GzipCache& operator=(const GzipCache&) = delete;
    /// Replies to the requests that are still waiting.
    ~GzipCache();

    /// Replies once, now or later. The reply is null if the file is too large, does not shrink or does not fit, or if
    /// the queue is long.
    void find(const Resource& resource, Reply reply);

private:
    struct Item {
        Resource resource;
        bool isAwaited = false; // it is queued, and near enough to the front to wait for
        std::vector<Reply> waiting{};
        Bytes packed{};
    };

    void work();
    void dropStale();

    std::shared_ptr<std::atomic<std::uint64_t>> keptBytes_ = std::make_shared<std::atomic<std::uint64_t>>();
    std::mutex mutex_; // for what follows
    std::condition_variable wake_;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<Item>> items_; // by file and variant
    std::deque<std::shared_ptr<Item>> queue_;
    std::uint64_t queuedBytes_ = 0;
    std::size_t waitingCount_ = 0;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace limner::net
