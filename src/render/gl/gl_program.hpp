#pragma once

#include "gl/gl_functions.hpp"

#include <cstdint>

namespace limner {

/// The shader variant that a batch needs. Each level includes those before it. The variants matter for software GL,
/// which runs every branch for every pixel.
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
