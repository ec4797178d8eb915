#pragma once

#include "token_bucket.hpp"

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <variant>

namespace limner::net {

/// Seconds on the server's clock, which are above 0 and never go back.
double serverTime();

/// What the operator reads: one JSON object to a line. Any thread may write to it. Clients cause most events, so only
/// a few of each kind get through in a second, and a flood of one kind hides no other.
class Log {
public:
    enum class Level : std::uint8_t { Info, Warning, Error };
    struct Field {
        std::string_view name;
        std::variant<std::string_view, std::size_t> value;
    };

    /// `print` is called by one thread at a time. Without it lines go to standard error, or are skipped while that is
    /// full, so that a stalled reader of the log stalls no room.
    explicit Log(std::function<void(const std::string&)> print = {}) : print_(std::move(print)) {}

    /// `event` is a literal. The fields' text may be anybody's.
    void write(Level level, std::string_view event, std::initializer_list<Field> fields = {},
               double now = serverTime());
    /// Writes a warning that has only a message.
    void write(std::string_view line, double now = serverTime()) {
        write(Level::Warning, "notice", {{"message", line}}, now);
    }

private:
    struct Kind {
        TokenBucket bucket{5, 100};
        std::size_t skipped = 0;
    };

    std::function<void(const std::string&)> print_;
    std::mutex mutex_;
    std::map<std::string_view, Kind> kinds_;
};

} // namespace limner::net
