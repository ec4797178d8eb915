#pragma once

#include "draw_list.hpp"
#include "gl/gl_functions.hpp"

#include <vector>

namespace limner {

/// A texture for each of a DrawList's pages: the atlas's and the targets.
class GlTextures {
public:
    struct Texture {
        GLuint name = 0; ///< 0 if it is too large for this device.
        DrawList::Size size;
        GLuint framebuffer = 0;     ///< A target's.
        std::uint64_t uploaded = 0; ///< How many of an atlas page's changes it has.
    };

    /// The functions must outlive it.
    explicit GlTextures(const GlFunctions& gl);

    /// Brings the textures up to date. It may change which framebuffer is bound.
    void update(const DrawList& list);
    const Texture& operator[](std::uint16_t page) const {
        return page < firstTarget ? pages_[page] : targets_[page - firstTarget];
    }
    /// Binds a page to the active unit.
    void bind(std::uint16_t page, GLint filter, GLint wrap = GL_CLAMP_TO_EDGE) const;
    void write(const Texture& texture, const PixelRect& part, const Pixel* first, int stride) const;

    /// A target that is the caller's to destroy. Its framebuffer is left bound.
    Texture makeTarget(DrawList::Size size) const;
    void destroy(const Texture& texture) const;

private:
    Texture make(DrawList::Size size) const;

    const GlFunctions& gl_;
    GLint largestSide_ = 0;
    std::vector<Texture> pages_;
    std::vector<Texture> targets_;
    std::uint64_t atlasGeneration_ = 0;
};

} // namespace limner
