#pragma once

#include "desktop/font_library.hpp"

#include <fribidi.h>

#include <vector>

namespace limner {

/// Shapes a line of text: splits it into runs of one direction, script and face, and passes each to HarfBuzz.
class Shaper {
public:
    explicit Shaper(FontLibrary& fonts) : fonts_(fonts) {}

    /// The glyphs are valid until the next call. Bytes that are not UTF-8 show as U+FFFD.
    ShapedLine shape(std::string_view line, FontLibrary::Stack& stack);

private:
    struct Run {
        int first, count;
        FontLibrary::FaceId face;
        hb_script_t script;
        FriBidiLevel level; // odd for right to left
    };

    void decode(std::string_view line);
    void resolveDirections();
    void splitIntoRuns(FontLibrary::Stack& stack);
    void shapeRun(const Run& run, double& pen);

    FontLibrary& fonts_;
    Owned<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
    // These describe the current line. They are members so that their memory is reused.
    std::vector<FriBidiChar> characters_;
    std::vector<FriBidiLevel> levels_;
    std::vector<FriBidiStrIndex> visualPlaces_; // empty if all runs left to right
    std::vector<Run> runs_;
    std::vector<ShapedLine::Glyph> glyphs_;
};

} // namespace limner
