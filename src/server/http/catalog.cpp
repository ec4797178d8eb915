#include "http/catalog.hpp"

#include "encoding.hpp"
#include "project_id.hpp"
#include "resources.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

namespace fs = std::filesystem;

Catalog::Catalog(fs::path folder, Log& log) : folder_(std::move(folder)), log_(log) {
    scan();
    thread_ = std::thread([this] { work(); });
}

Catalog::~Catalog() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
    for (const auto& then : waiting_) then();
}

std::shared_ptr<const Catalog::Snapshot> Catalog::latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
}

void Catalog::afterNextScan(std::function<void()> then) {
    constexpr std::size_t maxWaiting = 2000;
    std::unique_lock lock(mutex_);
    if (waiting_.size() >= maxWaiting) {
        lock.unlock();
        return then();
    }
    waiting_.push_back(std::move(then));
    wake_.notify_one();
}

void Catalog::work() {
    std::unique_lock lock(mutex_);
    for (;;) {
        wake_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
        if (stopping_) return;
        const auto answered = std::exchange(waiting_, {});
        lock.unlock();
        try {
            scan();
        } catch (const std::exception& error) { // the last scan's files are still served
            log_.write(Log::Level::Error, "scan_failed", {{"message", error.what()}});
            pause_ = 1;
        }
        for (const auto& then : answered) then();
        lock.lock();
        wake_.wait_for(lock, std::chrono::duration<double>(pause_), [&] { return stopping_; });
    }
}

void Catalog::scan() {
    const double start = os::threadCpuTime();
    std::error_code gone;
    const fs::path root = fs::canonical(folder_, gone); // afresh, since a build may replace the folder
    Selection selection = gone ? Selection() : selector_.select(root, Entry::Site);

    std::set<std::string> notices(selection.warnings.begin(), selection.warnings.end());
    notices.insert(selection.errors.begin(), selection.errors.end());
    for (const std::string& notice : notices)
        if (!notices_.contains(notice)) log_.write(Log::Level::Warning, "file_kept_back", {{"message", notice}});
    if (const std::string text = selection.leftOutText();
        !text.empty() && notices.insert(text).second && !notices_.contains(text))
        log_.write(Log::Level::Info, "files_left_out", {{"message", text}});
    notices_ = std::move(notices);

    auto next = std::make_shared<Snapshot>();
    next->given = std::move(selection.given);
    tagPages(root, selection.gamePages, *next);
    pause_ = std::clamp(9 * (os::threadCpuTime() - start), 0.01, 3.0);
    // This outlasts the pause and the next scan, so a client that forces scans makes no other client wait for them.
    next->expires = serverTime() + 2 * pause_ + 0.5;
    std::shared_ptr<const Snapshot> last; // which is freed outside the lock
    const std::scoped_lock lock(mutex_);
    last = std::exchange(latest_, std::move(next));
}

void Catalog::tagPages(const fs::path& root, const std::set<fs::path>& gamePages, Snapshot& next) const {
    constexpr std::uint64_t largest = 32 << 20;
    const std::shared_ptr<const Snapshot> last = latest();
    for (const auto& [file, stamp] : next.given) {
        if (!isPage(file) || stamp.size > largest) continue;
        const std::string id = idOfPage(root, file);
        // Games that are served at one address in turn have the same path, and only this keeps their saves apart.
        const std::string folder = gamePages.contains(file) ? digestOfPath(folder_) : "";
        if (id.empty() && folder.empty()) continue;
        const auto known = last->pages.find(file);
        if (known != last->pages.end() && known->second.stamp == stamp && known->second.id == id + folder) {
            next.pages.insert(*known);
            continue;
        }
        try {
            std::string html = withProjectId(textOf(root / file, fallbackEncoding(fileBytes(root / file, 1024))), id);
            html = withMeta(std::move(html), "limner-folder", folder);
            next.pages[file] = {stamp, id + folder, std::make_shared<const std::string>(std::move(html))};
        } catch (const Error& error) { // it is served as it stands
            log_.write(error.what());
        }
    }
}

} // namespace limner::net
