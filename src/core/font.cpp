#include <limner/font.hpp>

#include "strings.hpp"

#include <limner/report.hpp>

#include <mutex>
#include <set>

namespace limner {
namespace {

/// Interns a list of families, so that a Font is a small value and each list is allocated once.
std::string_view interned(std::string_view families) {
    static std::mutex mutex;
    static std::set<std::string, std::less<>> known;
    const std::scoped_lock lock(mutex);
    const auto found = known.find(families);
    return found != known.end() ? *found : *known.emplace(families).first;
}

/// The pixels in one of a CSS length's units, or 0.
double pixelsPer(std::string_view unit) {
    if (equalsIgnoreCase(unit, "px")) return 1;
    if (equalsIgnoreCase(unit, "pt")) return 4.0 / 3;
    return equalsIgnoreCase(unit, "em") || equalsIgnoreCase(unit, "rem") ? 16 : 0;
}

} // namespace

Font::Font(double pixels, std::string_view families) : size(pixels), families_(interned(families)) {}

Font::Font(std::string_view css) {
    for (std::string_view rest = trimmed(css); !rest.empty(); rest = trimmed(rest)) {
        std::string_view whole = takeUntil(rest, " \t");
        std::string_view word = takeUntil(whole, "/"); // a line height may follow the size
        const auto number = takeNumber(word);
        if (number && *number > 0 && pixelsPer(word) > 0) {
            size = *number * pixelsPer(word);
            if (!rest.empty()) families_ = interned(trimmed(rest));
            return;
        }
        if (number && word.empty())
            bold = *number >= 600;
        else if (!number && (equalsIgnoreCase(word, "bold") || equalsIgnoreCase(word, "bolder")))
            bold = true;
        else if (!number && (equalsIgnoreCase(word, "italic") || equalsIgnoreCase(word, "oblique")))
            italic = true;
        else if (!equalsIgnoreCase(word, "normal") && !equalsIgnoreCase(word, "lighter"))
            break;
    }
    *this = Font();
    report("cannot read the font " + inQuotes(css) + "; expected a size and a family, such as \"bold 20px Arial\"");
}

} // namespace limner
