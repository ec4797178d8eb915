#pragma once

#include "desktop/owned.hpp"
#include "media.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <string>

namespace limner {

/// Identifies a face in a font file, and a style. A style that the face lacks is synthesised.
struct FaceName {
    std::string path;
    int index = 0;
    bool bold = false;
    bool italic = false;

    friend bool operator==(const FaceName&, const FaceName&) = default;
};

/// A face of a font file. HarfBuzz shapes text with it, and FreeType rasterises its glyphs.
class Face {
public:
    /// Throws an Error if the file is not a font.
    Face(FT_Library library, FaceName name);

    const FaceName& name() const { return name_; }
    bool has(char32_t character) const { return FT_Get_Char_Index(face_.get(), character) != 0; }
    hb_font_t* shaper() const { return shaper_.get(); }
    /// Turns the shaper's lengths into ems.
    double inEms(int length) const { return static_cast<double>(length) / unitsPerEm_; }
    double ascent() const { return inEms(extents_.ascender); }
    double descent() const { return -inEms(extents_.descender); }

    /// Empty if the glyph is blank or damaged.
    GlyphPicture draw(unsigned glyph, GlyphStyle style) const;

private:
    GlyphPicture drawOutline(unsigned glyph, GlyphStyle style) const;
    GlyphPicture drawStrike(unsigned glyph, GlyphStyle style) const;

    FaceName name_;
    FT_Library library_;
    Owned<FT_FaceRec, FT_Done_Face> face_;
    Owned<hb_font_t, hb_font_destroy> shaper_;
    unsigned unitsPerEm_ = 1;
    hb_font_extents_t extents_{};
};

} // namespace limner
