#include "text_layout.hpp"

#include "bitmap_font.hpp"
#include "characters.hpp"
#include "font_families.hpp"
#include "line_breaker.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

constexpr std::string_view softHyphen = "\xc2\xad";
constexpr std::string_view leftToRightMark = "\xe2\x80\x8e";
constexpr std::string_view rightToLeftMark = "\xe2\x80\x8f";
/// In pixels. It absorbs rounding, so that wrapped text fits the width that it was measured to have.
constexpr double wrapSlack = 1e-6;
/// In ems.
constexpr double tallestLine = 1000;

/// Where a line of that width starts.
double alignedStart(Align align, double width) {
    if (align == Align::Left) return 0;
    return align == Align::Center ? -width / 2 : -width;
}

/// The length of `words` up to the first place that is between two digits.
std::size_t lengthToDigitPair(std::string_view words) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    std::size_t length = 1;
    while (length < words.size() && !(isDigit(words[length]) && isDigit(words[length - 1]))) ++length;
    return length;
}

} // namespace

TextBox TextLayout::layOut(Typesetter& typesetter, std::string_view text, const TextStyle& style) {
    typesetter_ = &typesetter;
    style_ = &style;
    runs_.clear();
    lineCount_ = 0;
    widest_ = 0;
    metrics_.reset();
    lastShaped_.span = nullptr;
    spaceWidths_ = {};
    if (style.markup)
        styled_.setMarkup(text, typesetter.assets.get());
    else
        styled_.setPlain(text);
    findBitmapFont();

    text = styled_.text();
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        addParagraph(begin, end > begin && text[end - 1] == '\r' ? end - 1 : end);
        begin = end + 1;
    }
    return placeLines();
}

void TextLayout::findBitmapFont() {
    std::string_view families = style_->font.families();
    const auto& known = typesetter_->assets->bitmapFonts;
    auto found = known.find(families);
    if (found == known.end() && families.find(".fnt") != std::string_view::npos) {
        // CSS may quote the name, and list other fonts after it.
        const auto plain = [](std::string_view path) { return path.substr(path.starts_with("./") ? 2 : 0); };
        std::string_view list = families;
        families = takeFamily(list);
        found = std::find_if(known.begin(), known.end(),
                             [&](const auto& each) { return plain(each.first) == plain(families); });
    }
    bitmapFont_ = found != known.end() ? found->second.get() : nullptr;
    if (bitmapFont_) {
        const BitmapFont& font = *bitmapFont_;
        metrics_ = {font.base / font.size, (font.lineHeight - font.base) / font.size};
        if (bidiDirection(text()) != TextDirection::Neutral)
            report("right-to-left text is drawn from left to right in the bitmap font " + inQuotes(font.path));
    } else if (families.ends_with(".fnt")) {
        report("the font " + inQuotes(families) + " is not loaded: call loadFont() or preload() first. Using another");
    }
}

void TextLayout::addParagraph(std::size_t begin, std::size_t end) {
    // A paragraph that is one run is left to the shaper, which finds the direction itself.
    const bool wraps = style_->wrapWidth > 0;
    const bool needsDirection = (wraps || style_->markup) && !bitmapFont_;
    direction_ = needsDirection ? bidiDirection(text().substr(begin, end - begin)) : TextDirection::Neutral;
    startLine(begin);
    if (wraps)
        wrapParagraph(begin, end);
    else
        addRuns(begin, end, false);
    endLine();
}

void TextLayout::wrapParagraph(std::size_t begin, std::size_t end) {
    const std::string_view all = text();
    LineBreaker breaker(all.substr(begin, end - begin));
    for (std::size_t at = begin; at < end;) {
        const auto [offset, mandatory] = breaker.next();
        const std::size_t next = begin + offset;
        std::size_t wordEnd = mandatory ? next - codePointBefore(all, next).length : next;
        while (wordEnd > at && (all[wordEnd - 1] == ' ' || all[wordEnd - 1] == '\t')) --wordEnd;
        if (wordEnd > at) addWord(at, wordEnd);
        if (mandatory) {
            endLine();
            startLine(next);
        } else {
            addSpaces(wordEnd, next);
        }
        at = next;
    }
}

void TextLayout::addWord(std::size_t begin, std::size_t end) {
    if (addIfItFits(begin, end)) return;
    if (line_.pen > 0) {
        if (direction_ == TextDirection::Neutral && line_.end == begin && text().substr(0, begin).ends_with(softHyphen))
            addRun("-", begin - 1, styled_.spanAt(begin - 1));
        endLine();
        startLine(begin);
        if (addIfItFits(begin, end)) return;
    }

    // It is longer than a line, so it breaks between characters. Each line takes one at least.
    double width = 0;
    for (std::size_t at = begin, next = 0; at < end; at = next) {
        next = std::min(nextCharacter(text(), at), end);
        const double advance = widthOf(at, next);
        if (at > begin && width + advance > style_->wrapWidth + wrapSlack) {
            addRuns(begin, at, true);
            endLine();
            startLine(begin = at);
            width = 0;
        }
        width += advance;
    }
    addRuns(begin, end, true);
}

bool TextLayout::addIfItFits(std::size_t begin, std::size_t end) {
    const Line before = line_;
    const std::size_t count = runs_.size();
    addRuns(begin, end, true);
    double width = line_.width;
    if (text().substr(begin, end - begin).ends_with(softHyphen)) // leave room to break here
        width += widthOf({"-", end, runs_.back().span, TextDirection::Neutral, {}, 0, 0});
    if (!(width > style_->wrapWidth + wrapSlack)) return true;
    runs_.resize(count);
    line_ = before;
    return false;
}

void TextLayout::addSpaces(std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
        const TextSpan& span = styled_.spanAt(at);
        std::optional<double>& width = spaceWidths_[(span.bold ? 2 : 0) + (span.italic ? 1 : 0)];
        if (!width) width = widthOf({" ", at, &span, TextDirection::Neutral, {}, 0, 0});
        line_.pen += *width;
    }
}

void TextLayout::addRuns(std::size_t begin, std::size_t end, bool splitsNumbers) {
    while (begin < end) {
        const TextSpan& span = styled_.spanAt(begin);
        std::string_view words = text().substr(begin, std::min(span.end, end) - begin);
        // A counter then needs ten entries of the cache, and not one for each value. Bitmap fonts use no cache.
        if (splitsNumbers && !bitmapFont_) words = words.substr(0, lengthToDigitPair(words));
        addRun(words, begin, span);
        begin += words.size();
    }
    line_.end = end;
}

void TextLayout::addRun(std::string_view words, std::size_t begin, const TextSpan& span) {
    TextRun run{words, begin, &span, direction_, {}, line_.pen, 0};
    run.width = widthOf(run);
    line_.width = line_.pen += run.width;
    runs_.push_back(run);
}

double TextLayout::widthOf(std::size_t begin, std::size_t end) {
    const Line before = line_;
    const std::size_t count = runs_.size();
    addRuns(begin, end, false);
    const double width = line_.pen - before.pen;
    runs_.resize(count);
    line_ = before;
    return width;
}

double TextLayout::widthOf(const TextRun& run) {
    const double size = style_->font.size;
    if (run.span->icon) return size;
    if (bitmapFont_) return bitmapFont_->forEachGlyph(run.text, [](auto&&...) {}) * size / bitmapFont_->size;
    const ShapedLine& shaped = shape(run);
    if (!run.span->bold && !run.span->italic) metrics_ = {shaped.ascent, shaped.descent};
    return shaped.width * size;
}

void TextLayout::startLine(std::size_t begin) {
    line_ = {runs_.size(), begin, begin};
}

void TextLayout::endLine() {
    // Where directions mix, the shaper must see the words together to put them in order.
    if (direction_ != TextDirection::Neutral && style_->wrapWidth > 0) {
        const Line words = line_;
        runs_.resize(words.firstRun);
        startLine(words.begin);
        addRuns(words.begin, words.end, false);
    }
    for (TextRun& run : std::span(runs_).subspan(line_.firstRun)) {
        // Until placeLines(), y is the line's number.
        run.lineStart = {alignedStart(style_->align, line_.width), static_cast<double>(lineCount_)};
        if (direction_ == TextDirection::RightToLeft) run.x = line_.width - run.x - run.width;
    }
    widest_ = std::max(widest_, line_.width);
    ++lineCount_;
}

TextBox TextLayout::placeLines() {
    const TextStyle& style = *style_;
    const double size = style.font.size;
    const auto metricsOfFont = [&] {
        lastShaped_.span = nullptr;
        const ShapedLine empty = typesetter_->shape("", style.font);
        return Metrics{empty.ascent, empty.descent};
    };
    const Metrics metrics = metrics_ ? *metrics_ : metricsOfFont();
    const double ascent = metrics.ascent * size;
    const double descent = metrics.descent * size;

    double lineHeight = bitmapFont_ ? ascent + descent : std::max(ascent + descent, 1.2 * size);
    if (style.lineHeight > 0) lineHeight = std::min(style.lineHeight, tallestLine) * size;
    const double furtherLines = static_cast<double>(lineCount_ - 1) * lineHeight;
    // Top, middle and bottom are the em square's, which the baseline divides as it does the ascent and descent.
    const double emAscent = ascent + descent > 0 ? size * ascent / (ascent + descent) : 0;
    double baseline = 0;
    switch (style.baseline) {
    case Baseline::Top: baseline = emAscent; break;
    case Baseline::Hanging: baseline = 0.8 * ascent; break;
    case Baseline::Middle: baseline = emAscent - (size + furtherLines) / 2; break;
    case Baseline::Alphabetic: break;
    case Baseline::Bottom: baseline = emAscent - size - furtherLines; break;
    }
    for (TextRun& run : runs_) run.lineStart.y = baseline + run.lineStart.y * lineHeight;

    const Rect box{alignedStart(style.align, widest_) - style.paddingX / 2, baseline - ascent - style.paddingY / 2,
                   widest_ + style.paddingX, ascent + descent + furtherLines + style.paddingY};
    return {box, widest_, baseline, lineHeight};
}

void TextLayout::keepFirst(double characters) {
    const std::string_view all = text();
    if (!(characters < static_cast<double>(all.size()))) return;
    std::size_t end = 0;
    for (; characters >= 1 && end < all.size(); --characters) end = nextCharacter(all, end);

    while (!runs_.empty() && runs_.back().begin >= end) runs_.pop_back();
    if (runs_.empty() || runs_.back().begin + runs_.back().text.size() <= end) return;
    TextRun& run = runs_.back();
    if (run.direction == TextDirection::Neutral && !bitmapFont_) run.direction = bidiDirection(run.text);
    run.text = run.text.substr(0, end - run.begin);
    if (run.direction == TextDirection::RightToLeft) run.x += run.width - widthOf(run);
}

Font TextLayout::fontOf(const TextSpan& span) const {
    Font font = style_->font;
    font.bold = font.bold || span.bold;
    font.italic = font.italic || span.italic;
    return font;
}

std::string_view TextLayout::shapingText(const TextRun& run) {
    if (run.direction == TextDirection::Neutral) return run.text;
    marked_ = run.direction == TextDirection::RightToLeft ? rightToLeftMark : leftToRightMark;
    return marked_ += run.text;
}

const ShapedLine& TextLayout::shape(const TextRun& run) {
    if (run.span != lastShaped_.span || run.text.data() != lastShaped_.text.data() ||
        run.text.size() != lastShaped_.text.size() || run.direction != lastShaped_.direction) {
        shaped_ = typesetter_->shape(shapingText(run), fontOf(*run.span));
        lastShaped_ = run;
    }
    return shaped_;
}

} // namespace limner
