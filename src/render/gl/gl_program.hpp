#pragma once

#include "gl/gl_functions.hpp"

#include <cstdint>
#include <string>
#include <string_view>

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
    /// The uniform: 2 over the view's size, and 1 over the page's. A negative height puts the top row first, as a
    /// texture has it.
    GLint sizes = -1;
};

/// The `#version` line and the precisions.
std::string glslHeader(const GlFunctions& gl);

// Each of these throws an Error with the driver's log.

GLuint linkProgram(const GlFunctions& gl, const std::string& vertex, const std::string& fragment);
/// A program that draws quads.
GlProgram buildProgram(const GlFunctions& gl, ShaderLevel level);
/// A program that draws Instances. Its further uniforms are `camera` and `frame`.
GlProgram buildInstanceProgram(const GlFunctions& gl, ShaderLevel level);
/// A program that draws quads through a game's own `effect()`. Its log counts lines as `source` does.
GlProgram buildProgram(const GlFunctions& gl, std::string_view source);

} // namespace limner
