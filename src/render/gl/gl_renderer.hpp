#pragma once

#include "draw_list.hpp"
#include "gl/gl_functions.hpp"
#include "gl/gl_program.hpp"

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace limner {

/// Whether a context with that GL_RENDERER runs on the CPU, where CpuRenderer is many times faster.
bool isEmulatedGl(std::string_view rendererName);

/// Draws a DrawList as instanced quads: one upload, and a draw call for each change of atlas page.
///
/// It serves one context, which must be current, and its objects end with that context. The DrawList holds all that
/// it draws, so recovering from a lost context is making a new renderer.
class GlRenderer {
public:
    /// Throws an Error if the context cannot build the shaders.
    explicit GlRenderer(const GlFunctions& gl);

    /// Draws into the bound framebuffer, with the frame's top-left corner at that pixel. The rest is black.
    void render(const DrawList& list, int left, int top, int surfaceWidth, int surfaceHeight);
    /// Draws off screen and reads the pixels back.
    Bitmap capture(const DrawList& list);

    /// The draw calls of the last frame.
    int drawCalls() const { return drawCalls_; }

private:
    struct Texture {
        GLuint name = 0; // 0 if the page is too large for this device
        std::size_t uploaded = 0;
    };

    GLuint newTexture(int width, int height) const;
    void upload(const Atlas& atlas);
    void draw(const DrawList& list, std::size_t first, std::size_t end, int page, ShaderLevel level);

    GlFunctions gl_;
    bool emulated_;
    std::array<GlProgram, 3> programs_{};
    GLint largestTexture_ = 0;
    std::vector<Texture> textures_; // for each page
    std::uint64_t atlasGeneration_ = 0;
    int drawCalls_ = 0;
};

} // namespace limner
