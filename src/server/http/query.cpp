#include "http/query.hpp"

#include "words.hpp"

namespace limner::net {

std::string queryValue(std::string_view query, std::string_view name) {
    while (!query.empty()) {
        std::string_view text = takeUntil(query, "&");
        if (takeUntil(text, "=") != name) continue;
        std::string value;
        while (!text.empty()) {
            if (const auto byte = takePercentEscape(text)) {
                value += *byte;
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
