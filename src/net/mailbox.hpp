#pragma once

#include "packets.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

/// One end's letters. They form a stream of bytes that outlives any connection: each end counts what it has received,
/// and keeps what it has sent until the other's count covers it.
class Mailbox {
public:
    void post(std::string_view letters) { kept_ += letters; }
    /// The bytes that the other end is not known to have.
    std::size_t held() const { return kept_.size() - confirmed_; }

    /// Takes all that are not yet sent, or nothing if there are none. The view lasts until the next call.
    std::optional<std::string_view> take() { return takeBytes(kept_.size() - sent_); }
    /// The same, but only as many whole letters as fit.
    std::optional<std::string_view> take(std::size_t room) {
        const std::string_view unsent = std::string_view(kept_).substr(sent_, room);
        std::string_view left = unsent;
        std::size_t size = 0;
        for (Letter letter; takeLetter(left, letter);) size = unsent.size() - left.size();
        return takeBytes(size);
    }

    /// Takes the other end's count. False if that cannot be true.
    bool confirm(std::uint64_t count) {
        if (count < first_ + confirmed_ || count > first_ + sent_) return false;
        confirmed_ = count - first_;
        if (confirmed_ >= kept_.size() / 2) dropConfirmed();
        return true;
    }
    /// The same on a new connection, on which all the rest must be sent again.
    bool resume(std::uint64_t count) {
        if (!confirm(count)) return false;
        sent_ = confirmed_;
        told_ = received_;
        return true;
    }
    /// Starts a new stream, to an end that knows nothing of the old, with the letters that are not confirmed.
    void restart() {
        dropConfirmed();
        first_ = sent_ = received_ = told_ = 0;
    }

    void noteReceived(std::size_t size) { received_ += size; }
    std::uint64_t received() const { return received_; }
    /// That count, if the other end has not been given it yet.
    std::optional<std::uint64_t> takeReceipt() {
        return std::exchange(told_, received_) != received_ ? std::optional(received_) : std::nullopt;
    }

private:
    std::optional<std::string_view> takeBytes(std::size_t size) {
        if (size == 0) return std::nullopt;
        return std::string_view(kept_).substr(std::exchange(sent_, sent_ + size), size);
    }

    void dropConfirmed() {
        kept_ = kept_.substr(confirmed_); // which gives a burst's memory back
        first_ += confirmed_;
        sent_ -= std::exchange(confirmed_, 0);
    }

    std::string kept_;
    std::uint64_t first_ = 0;   // where kept_ starts in the stream
    std::size_t confirmed_ = 0; // these two are places in kept_
    std::size_t sent_ = 0;
    std::uint64_t received_ = 0;
    std::uint64_t told_ = 0;
};

} // namespace limner::net
