#pragma once

#include "packets.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {

/// One end of a stream of reliable messages, which outlives any connection. Each end counts the bytes that it has
/// received, and keeps what it has sent until the other end's count covers it.
class ReliableChannel {
public:
    void post(std::string_view messages) { kept_ += messages; }
    /// The bytes that the other end is not known to have.
    std::size_t held() const { return kept_.size() - confirmed_; }
    std::size_t unsent() const { return kept_.size() - sent_; }
    /// The bytes in memory, some of which may be confirmed.
    std::size_t stored() const { return kept_.size(); }
    /// The length of the stream so far.
    std::uint64_t everPosted() const { return first_ + kept_.size(); }

    /// Takes all the unsent messages, or nothing if there are none. The view lasts until the next call.
    std::optional<std::string_view> take() { return takeBytes(unsent()); }
    /// The same, but stops at the first message for which `fits(size)` is false.
    template <class Fits>
    std::optional<std::string_view> takeWhile(Fits fits) {
        std::string_view left = std::string_view(kept_).substr(sent_);
        std::size_t size = 0;
        for (ReliableMessage message; takeMessage(left, message) && fits(unsent() - left.size() - size);)
            size = unsent() - left.size();
        return takeBytes(size);
    }

    /// Applies the other end's count of received bytes. False if that count is impossible.
    bool confirm(std::uint64_t count) {
        if (count < first_ + confirmed_ || count > everSent_) return false;
        confirmed_ = count - first_;
        sent_ = std::max(sent_, confirmed_);
        if (confirmed_ >= kept_.size() / 2) dropConfirmed();
        return true;
    }
    /// The same for a new connection, on which the unconfirmed messages are sent again.
    bool resume(std::uint64_t count) {
        if (!confirm(count)) return false;
        sent_ = confirmed_;
        told_ = received_;
        return true;
    }
    /// Starts a new stream, to a room that knows nothing of the old one. Only unsent messages that name no player are
    /// kept: sent ones may have been acted on, and ids may have changed. False if any message is lost.
    bool restart() {
        const ReliableChannel old = std::exchange(*this, {});
        std::string_view left = std::string_view(old.kept_).substr(old.everSent_ - old.first_);
        for (ReliableMessage message; takeMessage(left, message);)
            if (message.player == 0) encode(message, kept_);
        return held() == old.held();
    }

    void noteReceived(std::size_t size) { received_ += size; }
    std::uint64_t received() const { return received_; }
    /// The count of received bytes, if it has grown since the last call.
    std::optional<std::uint64_t> takeReceipt() {
        return std::exchange(told_, received_) != received_ ? std::optional(received_) : std::nullopt;
    }

private:
    std::optional<std::string_view> takeBytes(std::size_t size) {
        if (size == 0) return std::nullopt;
        everSent_ = std::max(everSent_, first_ + sent_ + size);
        return std::string_view(kept_).substr(std::exchange(sent_, sent_ + size), size);
    }

    void dropConfirmed() {
        kept_.substr(confirmed_).swap(kept_); // frees the memory of a burst, which assigning a short string would not
        first_ += confirmed_;
        sent_ -= std::exchange(confirmed_, 0);
    }

    std::string kept_;
    std::uint64_t first_ = 0;   // where kept_ starts in the stream
    std::size_t confirmed_ = 0; // these two are places in kept_
    std::size_t sent_ = 0;
    std::uint64_t everSent_ = 0; // on any connection
    std::uint64_t received_ = 0;
    std::uint64_t told_ = 0;
};

} // namespace limner::net
