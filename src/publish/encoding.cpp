#include "encoding.hpp"

#include "charset.hpp"
#include "listing.hpp"
#include "plain_text.hpp"
#include "strings.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace limner {

std::string lowered(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerCase);
    return lower;
}

std::optional<char32_t> takeHex(std::string_view& text, std::size_t maxDigits) {
    std::uint32_t number = 0;
    const std::string_view digits = text.substr(0, maxDigits);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(end - text.data());
    return number;
}

std::string utf8Of(char32_t character) {
    const char* charset = std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE";
    return os::convertToUtf8({reinterpret_cast<const char*>(&character), sizeof character}, charset).value_or("");
}

std::string fallbackEncoding(std::string_view html) {
    constexpr std::string_view key = "charset";
    const std::string start = lowered(html.substr(0, 1024)); // a browser looks no further
    std::string_view rest = start;
    rest.remove_prefix(std::min(rest.find(key), rest.size()));
    rest.remove_prefix(std::min(rest.find_first_not_of("= \"'", key.size()), rest.size()));
    const std::string_view name = takeUntil(rest, "\"'; \t\r\n/>");
    // Browsers treat these labels as windows-1252, which has more letters.
    const bool isWestern = name.empty() || name == "iso-8859-1" || name == "latin1" || name == "us-ascii";
    return std::string(isWestern ? "windows-1252" : name);
}

std::string textOf(const std::filesystem::path& file, const std::string& encoding) {
    std::string bytes = fileBytes(file);
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (!isUtf16 && (encoding == "utf-8" || net::isUtf8(bytes))) return bytes;
    const std::string actual = isUtf16 ? "UTF-16" : encoding;
    if (auto text = os::convertToUtf8(std::move(bytes), actual)) return *text;
    throw Error("cannot read " + inQuotes(file.native()) + " as UTF-8 or as " + inQuotes(actual) +
                ". Save it as UTF-8");
}

} // namespace limner
