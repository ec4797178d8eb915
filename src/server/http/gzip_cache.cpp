#include "http/gzip_cache.hpp"

#include "file.hpp"
#include "log.hpp"

#include <zlib.h>

#include <array>
#include <utility>

namespace limner::net {
namespace {

constexpr std::uint64_t maxKept = 32 << 20;
constexpr std::uint64_t largestPacked = 32 << 20;
/// About a twentieth of a second's work.
constexpr std::uint64_t maxAhead = 1 << 20;
constexpr std::size_t maxAwaiting = 2000;

/// Null if it would take more than `room`, or if the file has changed.
GzipCache::Bytes gzipped(const Resource& resource, std::uint64_t room, const std::atomic<bool>& stopping) try {
    z_stream stream{};
    constexpr int gzipWindow = 15 + 16;
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, 8, Z_DEFAULT_STRATEGY) != Z_OK) return {};
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, deflateEnd);
    const os::File file(resource.file, os::File::Mode::ReadNoLink);

    std::string packed;
    std::array<char, 64 << 10> in{};
    std::array<char, 64 << 10> out{};
    for (int status = Z_OK; status != Z_STREAM_END; packed.append(out.data(), out.size() - stream.avail_out)) {
        if (stream.avail_in == 0) {
            std::error_code error;
            const std::size_t count = resource.bytes ? resource.bytes->copy(in.data(), in.size(), stream.total_in)
                                                     : file.readAt(stream.total_in, in, error);
            if (error) return {};
            stream.next_in = reinterpret_cast<Bytef*>(in.data());
            stream.avail_in = count;
        }
        stream.next_out = reinterpret_cast<Bytef*>(out.data());
        stream.avail_out = out.size();
        status = deflate(&stream, stream.avail_in == 0 ? Z_FINISH : Z_NO_FLUSH);
        if (status < 0 || stream.total_out > room || stopping) return {};
    }
    if (file.stamp() != resource.stamp) return {};
    return std::make_shared<const std::string>(packed); // a copy, with no spare capacity
} catch (const std::bad_alloc&) {
    return {};
}

} // namespace

GzipCache::GzipCache() : thread_([this] { work(); }) {}

GzipCache::~GzipCache() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
    for (const auto& item : queue_)
        for (const Reply& reply : item->waiting) reply({});
}

void GzipCache::find(const Resource& resource, Reply reply) {
    if (resource.stamp.size > largestPacked) return reply({});
    std::unique_lock lock(mutex_);
    std::shared_ptr<Item>& item = items_[{resource.file, resource.variant}];
    if (!item || item->resource.version != resource.version) {
        item = std::make_shared<Item>(Item{resource, queuedBytes_ <= maxAhead});
        queue_.push_back(item);
        queuedBytes_ += resource.stamp.size;
        wake_.notify_one();
    }
    if (item->isAwaited && waitingCount_ < maxAwaiting) {
        ++waitingCount_;
        item->waiting.push_back(std::move(reply));
        return;
    }
    const Bytes packed = item->packed;
    lock.unlock();
    reply(packed);
}

void GzipCache::work() {
    for (double nextSweep = 0;;) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
        if (stopping_) return;
        const std::shared_ptr<Item> item = queue_.front();
        queue_.pop_front();
        lock.unlock();

        if (serverTime() > nextSweep) {
            dropStale();
            nextSweep = serverTime() + 10;
        }
        const std::uint64_t size = item->resource.stamp.size;
        Bytes packed = gzipped(item->resource, std::min(maxKept - *keptBytes_, size - size / 16), stopping_);
        if (packed) { // its memory counts until the last response that holds it has been sent
            *keptBytes_ += packed->size();
            packed =
                Bytes(packed.get(), [packed, kept = keptBytes_](const std::string* bytes) { *kept -= bytes->size(); });
        }

        lock.lock();
        item->packed = packed;
        item->isAwaited = false;
        const std::vector<Reply> waiting = std::exchange(item->waiting, {});
        waitingCount_ -= waiting.size();
        queuedBytes_ -= size;
        lock.unlock();
        for (const Reply& reply : waiting) reply(packed);
    }
}

void GzipCache::dropStale() {
    std::unique_lock lock(mutex_);
    const auto items = items_;
    lock.unlock();
    for (const auto& [key, item] : items) {
        if (os::stampOf(item->resource.file) == item->resource.stamp) continue;
        const std::scoped_lock erasing(mutex_);
        if (items_.at(key) == item) items_.erase(key);
    }
}

} // namespace limner::net
