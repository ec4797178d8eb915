#include "characters.hpp"

#include "unicode.hpp"

#include <algorithm>

namespace limner {
namespace {

GraphemeClass graphemeClassOf(CodePoint point) {
    return propertiesOf(point.code).grapheme;
}

/// Rules GB3 to GB9b, which need only the two neighbours.
bool alwaysJoin(GraphemeClass before, GraphemeClass after) {
    using enum GraphemeClass;
    if (among<CR, LF, Control>(before) || among<CR, LF, Control>(after)) return before == CR && after == LF;
    return (before == L && among<L, V, LV, LVT>(after)) || (among<LV, V>(before) && among<V, T>(after)) ||
           (among<LVT, T>(before) && after == T) || among<Extend, ZWJ, SpacingMark>(after) || before == Prepend;
}

bool mayBeEmojiSequence(GraphemeClass before, GraphemeClass after) {
    return before == GraphemeClass::ZWJ && after == GraphemeClass::Pictographic;
}

bool mayBeFlag(GraphemeClass before, GraphemeClass after) {
    return before == GraphemeClass::RegionalIndicator && after == before;
}

} // namespace

std::size_t nextCharacter(std::string_view text, std::size_t at) {
    using enum GraphemeClass;
    if (at >= text.size()) return text.size();
    if (at + 1 < text.size() && ((text[at] | text[at + 1]) & 0x80) == 0 && text[at] != '\r') return at + 1;

    GraphemeClass before = Other;
    bool followsPicture = false; // a pictograph, any Extends, and at most one ZWJ have just passed
    int indicators = 0;
    for (const std::size_t start = at; at < text.size();) {
        const CodePoint point = codePointAt(text, at);
        const GraphemeClass after = graphemeClassOf(point);
        const bool joins = at == start || alwaysJoin(before, after) ||
                           (followsPicture && mayBeEmojiSequence(before, after)) || // GB11
                           (indicators == 1 && mayBeFlag(before, after));           // GB12, GB13
        if (!joins) break;
        followsPicture = after == Pictographic || (followsPicture && before != ZWJ && among<Extend, ZWJ>(after));
        if (after == RegionalIndicator) ++indicators;
        before = after;
        at += point.length;
    }
    return at;
}

std::size_t previousCharacter(std::string_view text, std::size_t at) {
    at = std::min(at, text.size());
    if (at == 0) return 0;

    // Go back to a boundary that holds whatever precedes it, and then forwards.
    std::size_t start = at - codePointBefore(text, at).length;
    while (start > 0) {
        const CodePoint point = codePointBefore(text, start);
        const GraphemeClass before = graphemeClassOf(point);
        const GraphemeClass after = graphemeClassOf(codePointAt(text, start));
        if (!alwaysJoin(before, after) && !mayBeEmojiSequence(before, after) && !mayBeFlag(before, after)) break;
        start -= point.length;
    }
    for (std::size_t next = nextCharacter(text, start); next < at; next = nextCharacter(text, start)) start = next;
    return start;
}

std::size_t countCharacters(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at = nextCharacter(text, at)) ++count;
    return count;
}

} // namespace limner
