// What core takes from the browser. The C library's number formats alone would be a tenth of limner.js.
#include "strings.hpp"
#include "web/host.hpp"

#include <cmath>

namespace limner {
namespace host {

/// Reads the decimal number that `text` starts with, and gives its length in bytes, or 0.
LIMNER_IMPORT(readNumber) int readNumber(const char* text, std::size_t size, double* value);
LIMNER_IMPORT(spellNumber) int spellNumber(double value);
LIMNER_IMPORT(printError) void printError(const char* text, std::size_t size);

std::string takeReply(std::ptrdiff_t size) {
    std::string bytes(size, 0);
    copyReply(bytes.data());
    return bytes;
}

std::string takeReplyOrThrow(std::ptrdiff_t size) {
    if (size < 0) throw Error(takeReply(-size));
    return takeReply(size);
}

} // namespace host

std::optional<double> takeNumber(std::string_view& text) {
    double value = 0;
    const std::string_view signs = text.substr(0, text.find_first_not_of("0123456789+-.eE"));
    const int length = host::readNumber(signs.data(), signs.size(), &value);
    if (length == 0 || !std::isfinite(value)) return std::nullopt;
    text.remove_prefix(length);
    return value;
}

std::string numberText(double value) {
    return host::takeReply(host::spellNumber(value));
}

void printError(const std::string& line) {
    host::printError(line.data(), line.size());
}

} // namespace limner
