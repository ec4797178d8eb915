#pragma once

#include "markup.hpp"
#include "text_box.hpp"
#include "unicode.hpp"

#include <array>
#include <span>

namespace limner {

/// A part of a line that is shaped by itself. In wrapped text it is a word, so that a text which changes still finds
/// most of its parts in the shaper's cache. Otherwise it is as much of the line as has one style.
struct TextRun {
    std::string_view text;
    std::size_t begin; ///< Its offset in the whole text.
    const TextSpan* span;
    TextDirection direction; ///< Its paragraph's, if anything in that runs from right to left.
    Point lineStart;         ///< The left end of its line's baseline.
    double x;                ///< From there to its own left end.
    double width;
};

/// Breaks a text into lines and runs, and places them. Its memory is reused, so one kept between frames soon stops
/// allocating.
class TextLayout {
public:
    /// The result has no count of `characters`. The arguments must outlive the use of the runs.
    TextBox layOut(Typesetter& typesetter, std::string_view text, const TextStyle& style);
    /// Drops all but so many characters from the runs. Those that are left stay where they are.
    void keepFirst(double characters);

    /// Without its tags.
    std::string_view text() const { return styled_.text(); }
    /// In the order of the text.
    std::span<const TextRun> runs() const { return runs_; }
    /// Null unless the style's font is one.
    const BitmapFont* bitmapFont() const { return bitmapFont_; }
    Font fontOf(const TextSpan& span) const;
    /// What to shape for a run: its text, after a mark that gives its direction if it needs one. Valid until the next
    /// call.
    std::string_view shapingText(const TextRun& run);

private:
    /// The line that is being filled.
    struct Line {
        std::size_t firstRun = 0;
        std::size_t begin = 0; // in the text, like `end`
        std::size_t end = 0;
        double width = 0;
        double pen = 0; // past any spaces that follow `end`
    };
    /// In ems.
    struct Metrics {
        double ascent, descent;
    };

    void findBitmapFont();
    void addParagraph(std::size_t begin, std::size_t end);
    void wrapParagraph(std::size_t begin, std::size_t end);
    void addWord(std::size_t begin, std::size_t end);
    bool addIfItFits(std::size_t begin, std::size_t end);
    void addSpaces(std::size_t begin, std::size_t end);
    /// Appends runs to the line, whether or not they fit.
    void addRuns(std::size_t begin, std::size_t end, bool splitsNumbers);
    void addRun(std::string_view words, std::size_t begin, const TextSpan& span);
    /// How far addRuns() would move the pen.
    double widthOf(std::size_t begin, std::size_t end);
    double widthOf(const TextRun& run);
    void startLine(std::size_t begin);
    void endLine();
    TextBox placeLines();

    Typesetter* typesetter_ = nullptr;
    const TextStyle* style_ = nullptr;
    const BitmapFont* bitmapFont_ = nullptr;
    StyledText styled_;
    std::vector<TextRun> runs_;
    std::string marked_;

    Line line_;
    TextDirection direction_ = TextDirection::Neutral;
    std::size_t lineCount_ = 0;
    double widest_ = 0;
    std::optional<Metrics> metrics_;                   // of the style's own font, once that has been used
    std::array<std::optional<double>, 4> spaceWidths_; // by a span's bold and italic
};

} // namespace limner
