#include "desktop/face.hpp"

#include "strings.hpp"

#include FT_GLYPH_H
#include FT_OUTLINE_H
#include FT_STROKER_H
#include <hb-ft.h>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// FreeType counts in 64ths of a pixel.
constexpr FT_Pos fromQuarters(int quarters) {
    return FT_Pos{quarters} * 16;
}

Bitmap bitmapOf(const FT_Bitmap& source) {
    Bitmap bitmap(static_cast<int>(source.width), static_cast<int>(source.rows));
    for (int y = 0; y < bitmap.height; ++y) {
        const unsigned char* row = source.buffer + std::ptrdiff_t{y} * source.pitch;
        for (std::ptrdiff_t x = 0; x < bitmap.width; ++x) {
            Pixel& pixel = bitmap.row(y)[x];
            if (source.pixel_mode == FT_PIXEL_MODE_GRAY)
                pixel = row[x] * 0x01010101U;
            else if (source.pixel_mode == FT_PIXEL_MODE_MONO)
                pixel = (row[x / 8] << (x % 8) & 0x80) ? whitePixel : 0;
            else if (source.pixel_mode == FT_PIXEL_MODE_BGRA) // premultiplied already
                pixel = row[4 * x + 2] | row[4 * x + 1] << 8 | row[4 * x] << 16 | Pixel{row[4 * x + 3]} << 24;
        }
    }
    return bitmap;
}

/// Adds a transparent border, so that the glyph's edge filters smoothly. FreeType's `top` grows upwards.
GlyphPicture bordered(const Bitmap& bitmap, int left, int top, bool colored) {
    if (bitmap.pixels.empty()) return {};
    GlyphPicture picture{Bitmap(bitmap.width + 2, bitmap.height + 2), left - 1, -top - 1, colored};
    for (int y = 0; y < bitmap.height; ++y) std::copy_n(bitmap.row(y), bitmap.width, picture.bitmap.row(y + 1) + 1);
    return picture;
}

/// In pixels. Only a damaged glyph is larger.
constexpr FT_Pos largestSide = 8192;

} // namespace

Face::Face(FT_Library library, FaceName name) : name_(std::move(name)), library_(library) {
    FT_Face face = nullptr;
    const FT_Error error = FT_New_Face(library, name_.path.c_str(), name_.index, &face);
    face_.reset(face);
    if (error != 0 || !FT_IS_SFNT(face) || !face->charmap)
        throw Error("it is damaged or is not a TrueType, OpenType or WOFF font");

    const Owned<hb_face_t, hb_face_destroy> tables(hb_ft_face_create_referenced(face));
    hb_face_set_upem(tables.get(), 0); // to have it read from the file, since a bitmap face reports none
    unitsPerEm_ = hb_face_get_upem(tables.get());
    shaper_.reset(hb_font_create(tables.get()));
    if (const int instance = name_.index >> 16) hb_font_set_var_named_instance(shaper_.get(), instance - 1);
    hb_font_get_extents_for_direction(shaper_.get(), HB_DIRECTION_LTR, &extents_);
}

GlyphPicture Face::draw(unsigned glyph, GlyphStyle style) const {
    return FT_IS_SCALABLE(face_.get()) ? drawOutline(glyph, style) : drawStrike(glyph, style);
}

GlyphPicture Face::drawOutline(unsigned glyph, GlyphStyle style) const {
    FT_Face face = face_.get();
    const FT_Pos size = fromQuarters(style.size);
    // Light hinting sharpens horizontal strokes and leaves the widths alone, so one layout serves every size.
    if (FT_Set_Char_Size(face, 0, size, 72, 72) != 0 ||
        FT_Load_Glyph(face, glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP | FT_LOAD_COLOR) != 0)
        return {};

    FT_GlyphSlot slot = face->glyph;
    if (name_.bold && !(face->style_flags & FT_STYLE_FLAG_BOLD)) FT_Outline_Embolden(&slot->outline, size / 24);
    if (name_.italic && !(face->style_flags & FT_STYLE_FLAG_ITALIC)) {
        const FT_Matrix slant{0x10000, 0x3800, 0, 0x10000};
        FT_Outline_Transform(&slot->outline, &slant);
    }
    FT_Outline_Translate(&slot->outline, fromQuarters(style.shift), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    if (std::max(box.xMax - box.xMin, box.yMax - box.yMin) > largestSide * 64) return {};

    if (style.stroke == 0) {
        if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return {};
        return bordered(bitmapOf(slot->bitmap), slot->bitmap_left, slot->bitmap_top,
                        slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA);
    }

    FT_Stroker stroker = nullptr;
    FT_Glyph shape = nullptr;
    bool drawn = FT_Stroker_New(library_, &stroker) == 0 && FT_Get_Glyph(slot, &shape) == 0;
    FT_Stroker_Set(stroker, fromQuarters(style.stroke) / 2, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    drawn = drawn && FT_Glyph_Stroke(&shape, stroker, 1) == 0 &&
            FT_Glyph_To_Bitmap(&shape, FT_RENDER_MODE_NORMAL, nullptr, 1) == 0;
    FT_Stroker_Done(stroker);
    const Owned<FT_GlyphRec, FT_Done_Glyph> owned(shape);
    if (!drawn) return {};
    const auto* result = reinterpret_cast<FT_BitmapGlyph>(shape);
    return bordered(bitmapOf(result->bitmap), result->left, result->top, false);
}

// Colour emoji come as pictures of a few fixed sizes.
GlyphPicture Face::drawStrike(unsigned glyph, GlyphStyle style) const {
    FT_Face face = face_.get();
    const std::span strikes(face->available_sizes, face->num_fixed_sizes);
    const auto largest = std::max_element(strikes.begin(), strikes.end(),
                                          [](const auto& a, const auto& b) { return a.y_ppem < b.y_ppem; });
    if (largest == strikes.end() || FT_Select_Size(face, static_cast<int>(largest - strikes.begin())) != 0 ||
        FT_Load_Glyph(face, glyph, FT_LOAD_COLOR) != 0)
        return {};

    const FT_GlyphSlotRec& slot = *face->glyph;
    const Bitmap full = bitmapOf(slot.bitmap);
    const double scale =
        static_cast<double>(fromQuarters(style.size)) / static_cast<double>(std::max<FT_Pos>(largest->y_ppem, 64));
    const auto scaled = [scale](int length) { return static_cast<int>(std::lround(length * scale)); };
    if (full.pixels.empty() || scaled(std::max(full.width, full.height)) > largestSide) return {};
    return bordered(resampled(full, full.bounds(), scaled(full.width), scaled(full.height)), scaled(slot.bitmap_left),
                    scaled(slot.bitmap_top), slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA);
}

} // namespace limner
