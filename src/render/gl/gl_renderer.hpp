#pragma once

#include "draw_list.hpp"
#include "gl/gl_filters.hpp"
#include "gl/gl_instances.hpp"
#include "gl/gl_shaders.hpp"

#include <array>
#include <cstddef>
#include <string_view>

namespace limner {

/// Whether a context with that GL_RENDERER runs on the CPU, where CpuRenderer is many times faster.
bool isEmulatedGl(std::string_view rendererName);

/// Draws a DrawList as instanced quads: one upload, and a draw call for each pass and each change of page or blend
/// mode.
///
/// It serves one context, which must be current, and its objects end with that context. The DrawList holds all that
/// it draws, so recovering from a lost context is making a new renderer.
class GlRenderer {
public:
    /// Throws an Error if the context cannot build the shaders.
    explicit GlRenderer(const GlFunctions& gl);
    GlRenderer(const GlRenderer&) = delete;
    GlRenderer& operator=(const GlRenderer&) = delete;

    /// Draws in the window, with the frame's top-left corner at that pixel. The rest is black.
    void render(const DrawList& list, int left, int top, int surfaceWidth, int surfaceHeight);
    /// Draws off screen and reads the pixels back.
    Bitmap capture(const DrawList& list);

    /// The draw calls of the last frame.
    int drawCalls() const { return drawCalls_; }

private:
    /// Where the frame lies in a framebuffer.
    struct Placement {
        GLuint framebuffer = 0;
        int left = 0;
        int top = 0;
        int height = 0; ///< The framebuffer's, if its rows run from the bottom as a window's do. Otherwise 0.
    };
    /// A run of quads, or of instances, that one draw call serves.
    struct Batch {
        std::size_t first = 0;
        std::size_t end = 0;
        int page = -1; ///< -1 until a quad needs one.
        ShaderLevel level = ShaderLevel::Crisp;
        BlendMode blend = BlendMode::Over;
        bool ofInstances = false;
    };

    void renderPasses(const DrawList& list, const Placement& frame);
    void load(const DrawList& list, const Pass& pass);
    void drawQuads(const DrawList& list, const Pass& pass, bool upsideDown);
    void drawInstances(const DrawList& list, const InstanceDraw& what, Point viewSize);
    void draw(const Batch& batch, const GlProgram* custom, Point viewSize);
    void clear(Pixel color) const;

    GlFunctions gl_;
    bool emulated_;
    GlTextures textures_{gl_};
    GlFilters filters_{gl_, textures_};
    GlShaders shaders_{gl_, textures_};
    GlInstances instances_{gl_};
    std::array<GlProgram, 3> programs_{};
    GLuint vertexArray_ = 0;
    GLuint quadBuffer_ = 0;
    int drawCalls_ = 0;
};

} // namespace limner
