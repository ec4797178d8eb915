#include "log.hpp"

#include "plain_text.hpp"
#include "resources.hpp"
#include "json/json_writer.hpp"

#include <array>
#include <chrono>
#include <cstdio>
#include <utility>

namespace limner::net {
namespace {

/// The current time in UTC, in the format of RFC 3339.
std::string timeStamp() {
    using namespace std::chrono;
    const auto now = floor<milliseconds>(system_clock::now());
    const year_month_day date(floor<days>(now));
    const hh_mm_ss time(now - floor<days>(now));
    std::array<char, 96> text{};
    std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02d.%03dZ", int(date.year()),
                  unsigned(date.month()), unsigned(date.day()), int(time.hours().count()), int(time.minutes().count()),
                  int(time.seconds().count()), int(time.subseconds().count()));
    return text.data();
}

} // namespace

double serverTime() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Log::write(Level level, std::string_view event, std::initializer_list<Field> fields, double now) {
    const std::scoped_lock lock(mutex_);
    Kind& kind = kinds_[event];
    if (!kind.bucket.spend(1, now) || (!print_ && !os::stderrIsWritable())) {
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
