#include "log.hpp"

#include <chrono>
#include <utility>

namespace limner::net {

double serverTime() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void Log::write(std::string_view line, double now) {
    if (!allowance_.spend(1, now)) {
        ++dropped_;
        return;
    }
    if (dropped_ > 0) print_(std::to_string(std::exchange(dropped_, 0)) + " lines came too fast, and are left out");

    constexpr std::size_t longest = 1000;
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const char c : line.substr(0, longest)) {
        if (const auto byte = static_cast<unsigned char>(c); byte < 0x20 || byte == 0x7f)
            text += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        else
            text += c;
    }
    print_(text);
}

} // namespace limner::net
