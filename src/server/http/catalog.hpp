#pragma once

#include "log.hpp"
#include "selection.hpp"

#include <condition_variable>
#include <memory>
#include <thread>

namespace limner::net {

/// Knows which files of the served folder players are given. It scans the folder on a thread of its own, only when it
/// is asked to, and then rests for nine times as long, or 3 seconds. Any thread may call it.
class Catalog {
public:
    /// A page with its project's id put in.
    struct TaggedPage {
        os::FileStamp stamp;
        std::string id;
        std::shared_ptr<const std::string> html;
    };
    struct Snapshot {
        Listing given;
        std::map<std::filesystem::path, TaggedPage> pages;
        double expires = 0; ///< By serverTime().
    };

    /// Makes the first scan, and throws an Error if that fails. The log must outlive it.
    Catalog(std::filesystem::path folder, Log& log);
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;
    /// Calls the callbacks that are still waiting.
    ~Catalog();

    std::shared_ptr<const Snapshot> latest() const;
    /// Calls `then` after a scan that starts later than this call, or at once if too many are waiting.
    void afterNextScan(std::function<void()> then);

private:
    void scan();
    void tagPages(const std::filesystem::path& root, const std::set<std::filesystem::path>& gamePages,
                  Snapshot& next) const;
    void work();

    std::filesystem::path folder_;
    Log& log_;
    Selector selector_;
    std::set<std::string> notices_; // the warnings of the last scan
    double pause_ = 0;              // before the next scan, in seconds

    mutable std::mutex mutex_; // for what follows
    std::condition_variable wake_;
    std::shared_ptr<const Snapshot> latest_ = std::make_shared<Snapshot>();
    std::vector<std::function<void()>> waiting_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace limner::net
