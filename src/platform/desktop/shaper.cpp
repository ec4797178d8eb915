#include "desktop/shaper.hpp"

#include <algorithm>

namespace limner {
namespace {

constexpr char32_t zeroWidthJoiner = 0x200d;
constexpr char32_t emojiSelector = 0xfe0f;

/// Whether a character combines with the one before it, and so must use the same face.
bool continuesCluster(char32_t c) {
    const hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
    const bool skinTone = c >= 0x1f3fb && c <= 0x1f3ff;
    return skinTone || category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

bool isNeutral(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

} // namespace

ShapedLine Shaper::shape(std::string_view line, FontLibrary::Stack& stack) {
    if (stack.named.empty()) return {};
    decode(line);
    resolveDirections();
    splitIntoRuns(stack);

    glyphs_.clear();
    double pen = 0;
    for (const Run& run : runs_) shapeRun(run, pen);
    const Face& first = fonts_.face(stack.named.front());
    return {glyphs_, pen, first.ascent(), first.descent()};
}

void Shaper::decode(std::string_view line) {
    hb_buffer_clear_contents(buffer_.get());
    hb_buffer_add_utf8(buffer_.get(), line.data(), static_cast<int>(line.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* decoded = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    characters_.clear();
    // As on an HTML canvas, a tab is a space.
    for (const hb_glyph_info_t& each : std::span(decoded, count))
        characters_.push_back(each.codepoint == '\t' ? ' ' : each.codepoint);
}

void Shaper::resolveDirections() {
    levels_.assign(characters_.size(), 0);
    visualPlaces_.clear();
    if (std::none_of(characters_.begin(), characters_.end(),
                     [](FriBidiChar c) { return FRIBIDI_IS_RTL(fribidi_get_bidi_type(c)); }))
        return;
    visualPlaces_.resize(characters_.size());
    FriBidiParType direction = FRIBIDI_PAR_ON; // taken from the first letter
    if (!fribidi_log2vis(characters_.data(), static_cast<int>(characters_.size()), &direction, nullptr,
                         visualPlaces_.data(), nullptr, levels_.data()))
        visualPlaces_.clear();
}

void Shaper::splitIntoRuns(FontLibrary::Stack& stack) {
    runs_.clear();
    for (std::size_t i = 0; i < characters_.size(); ++i) {
        const char32_t c = characters_[i];
        const bool emoji =
            (c >= 0x1f000 && c <= 0x1faff) || (i + 1 < characters_.size() && characters_[i + 1] == emojiSelector);
        const bool attached = i > 0 && (continuesCluster(c) || characters_[i - 1] == zeroWidthJoiner);
        const FontLibrary::FaceId face = attached ? runs_.back().face : fonts_.faceFor(stack, c, emoji);
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), c);

        Run* last = runs_.empty() ? nullptr : &runs_.back();
        if (last && last->face == face && last->level == levels_[i] &&
            (last->script == script || isNeutral(script) || isNeutral(last->script))) {
            ++last->count;
            if (!isNeutral(script)) last->script = script;
        } else {
            runs_.push_back({static_cast<int>(i), 1, face, script, levels_[i]});
        }
    }
    if (!visualPlaces_.empty())
        std::sort(runs_.begin(), runs_.end(),
                  [&](const Run& a, const Run& b) { return visualPlaces_[a.first] < visualPlaces_[b.first]; });
}

void Shaper::shapeRun(const Run& run, double& pen) {
    hb_buffer_t* buffer = buffer_.get();
    const Face& face = fonts_.face(run.face);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, characters_.data(), static_cast<int>(characters_.size()), run.first, run.count);
    hb_buffer_set_direction(buffer, run.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script);
    hb_shape(face.shaper(), buffer, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count; ++i) {
        glyphs_.push_back({{run.face, static_cast<std::uint16_t>(glyphs[i].codepoint)},
                           static_cast<float>(pen + face.inEms(places[i].x_offset)),
                           static_cast<float>(-face.inEms(places[i].y_offset))});
        pen += face.inEms(places[i].x_advance);
    }
}

} // namespace limner
