#pragma once

#include "gl/gl_functions.hpp"

#include <cstdint>

namespace limner {

/// How much of the one shader a batch needs. Each includes those before it. A GPU hardly minds, but an emulated
/// one runs every branch for every pixel.
enum class ShaderLevel : std::uint8_t {
    Crisp,    ///< Fills and copies.
    Filtered, ///< Images and boxes of any size and angle.
    Full,     ///< Ellipses, and unfiltered scaling.
};

struct GlProgram {
    GLuint name = 0;
    GLint sizes = -1; ///< The uniform: 2 over the frame's size, and 1 over the page's.
};

/// Throws an Error with the driver's log.
GlProgram buildProgram(const GlFunctions& gl, ShaderLevel level);

} // namespace limner
