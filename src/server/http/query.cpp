#include "http/query.hpp"

#include "native/url.hpp"
#include "strings.hpp"

namespace limner::net {

std::string queryValue(std::string_view query, std::string_view name) {
    while (!query.empty()) {
        std::string_view text = takeUntil(query, "&");
        if (takeUntil(text, "=") != name) continue;
        std::string value;
        while (!text.empty()) {
            if (const auto byte = text[0] == '%' ? percentDecoded(text.substr(0, 3)) : std::nullopt) {
                value += *byte;
                text.remove_prefix(3);
                continue;
            }
            value += text[0] == '+' ? ' ' : text[0];
            text.remove_prefix(1);
        }
        return value;
    }
    return {};
}

} // namespace limner::net
