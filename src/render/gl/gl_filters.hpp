#pragma once

#include "gl/gl_textures.hpp"

#include <array>
#include <span>

namespace limner {

/// The filters of pass.hpp as fragment shaders. Each is compiled when it is first used.
class GlFilters {
public:
    /// Both must outlive it.
    GlFilters(const GlFunctions& gl, const GlTextures& textures);

    /// Each replaces all of the viewport. It changes the program and the vertex array, and throws an Error if the
    /// driver refuses its shader.
    void run(const load::Halve& filter);
    void run(const load::Blur& filter);
    void run(const load::ColorMatrix& filter);
    void run(const load::Warp& filter);

private:
    struct Program {
        const char* source;
        GLuint name = 0;
        GLint parameters = -1;
    };
    using Parameters = std::array<float, 16>;

    void run(Program& program, RenderTarget source, const Parameters& parameters);

    const GlFunctions& gl_;
    const GlTextures& textures_;
    GLuint noAttributes_ = 0;
    Program halve_, blur_, colorMatrix_, warp_;
};

} // namespace limner
