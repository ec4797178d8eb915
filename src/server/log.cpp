#include "log.hpp"

#include "plain_text.hpp"
#include "json/json_writer.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <utility>

namespace limner::net {
namespace {

/// As RFC 3339 has it, in UTC.
std::string timeStamp() {
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    std::tm utc{};
    gmtime_r(&now.tv_sec, &utc);
    std::array<char, 96> text{};
    std::snprintf(text.data(), text.size(), "%04d-%02d-%02dT%02d:%02d:%02d.%03ldZ", utc.tm_year + 1900, utc.tm_mon + 1,
                  utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec, now.tv_nsec / 1'000'000);
    return text.data();
}

bool standardErrorHasRoom() {
    pollfd file{STDERR_FILENO, POLLOUT, 0};
    return poll(&file, 1, 0) == 1;
}

} // namespace

double serverTime() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double threadTime() {
    std::timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

void Log::write(Level level, std::string_view event, std::initializer_list<Field> fields, double now) {
    const std::scoped_lock lock(mutex_);
    Kind& kind = kinds_[event];
    if (!kind.bucket.spend(1, now) || (!print_ && !standardErrorHasRoom())) {
        ++kind.skipped;
        return;
    }

    constexpr std::array<std::string_view, 3> levels{"info", "warning", "error"};
    constexpr std::size_t longest = 1000;
    JsonWriter json;
    json.field("time", timeStamp()).field("level", levels[static_cast<std::size_t>(level)]).field("event", event);
    for (const auto& [name, value] : fields) {
        if (const auto* text = std::get_if<std::string_view>(&value))
            json.field(name, plainText(*text, longest));
        else
            json.raw(name, std::to_string(std::get<std::size_t>(value)));
    }
    if (kind.skipped > 0) json.raw("skipped", std::to_string(std::exchange(kind.skipped, 0)));
    if (print_)
        print_(json.finish());
    else
        std::fputs((json.finish() + '\n').c_str(), stderr);
}

} // namespace limner::net
