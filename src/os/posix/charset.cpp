#include "charset.hpp"

#include <iconv.h>

#include <cstdint>

namespace limner::os {

std::optional<std::string> convertToUtf8(std::string bytes, const std::string& charset) {
    iconv_t converter = iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(4 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(text) : std::nullopt;
}

} // namespace limner::os
