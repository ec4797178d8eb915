#include "gl/gl_program.hpp"

#include "draw_list.hpp"
#include "words.hpp"

#include <array>
#include <string>

namespace limner {
namespace {

// The two stages draw what cpu/band.cpp draws, by the same formulas. Tests hold their pictures together.

constexpr const char* vertexSource = R"(
layout(location = 0) in vec2 center;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 mode; // the primitive, and whether it takes the nearest texel

void main() {
    int primitive = int(mode.x);
    bool textured = primitive >= COPY && primitive <= IMAGE;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 u = axes.xy, v = axes.zw;
    vec2 pixel = center + corner.x * u + corner.y * v;

#if LEVEL > 0
    if (primitive <= STRETCH) {
        // The pixels whose centres it holds, chosen here since drivers break ties each in its own way.
        pixel = clamp(ceil(pixel - 0.5), vec2(0.0), round(2.0 / sizes.xy));
        corner = (pixel - center) / vec2(u.x, v.y);
        edge = vec4(0.0, 0.0, 1.0, 1.0);
    } else {
        vec2 halfWidth = abs(u.x * v.y - u.y * v.x) / vec2(length(v), length(u));
        corner *= 1.0 + 0.5 / halfWidth;
        pixel = center + corner.x * u + corner.y * v;
        edge = vec4(corner * halfWidth, halfWidth);
    }
    limits = vec4(source.xy + 0.5, source.xy + source.zw - 0.5) * sizes.zwzw;
#endif
#if LEVEL > 1
    hole = primitive != ELLIPSE ? 0.0 : source.x > 0.0 ? source.x / 65535.0 : -1e6;
    nearest = mode.y;
    gradients = vec4(v.y, -v.x, -u.y, u.x) / (u.x * v.y - u.y * v.x);
#endif

    texel = (source.xy + (corner * 0.5 + 0.5) * source.zw) * sizes.zw;
    ink = color;
    solid = textured ? 0.0 : 1.0;
    gl_Position = vec4(pixel.x * sizes.x - 1.0, 1.0 - pixel.y * sizes.y, 0.0, 1.0);
}
)";

constexpr const char* fragmentSource = R"(
uniform sampler2D page;
out vec4 result;

void main() {
    vec2 place = texel;
    float coverage = 1.0;
#if LEVEL > 1
    if (nearest > 0.0) place = (floor(place / sizes.zw + NEAREST_BIAS) + 0.5) * sizes.zw;
#endif
#if LEVEL > 0
    place = clamp(place, limits.xy, limits.zw);
    vec2 between = clamp(edge.zw + 0.5 - abs(edge.xy), vec2(0.0), min(2.0 * edge.zw, 1.0));
    coverage = between.x * between.y;
#endif
#if LEVEL > 1
    if (hole != 0.0) {
        vec2 local = edge.xy / edge.zw + vec2(1e-6, 0.0);
        float radius = length(local);
        float pixelsPerRadius = radius / max(length(local.x * gradients.xy + local.y * gradients.zw), 1e-20);
        vec2 inside = clamp((vec2(1.0, hole) - radius) * pixelsPerRadius + 0.5, 0.0, 1.0);
        coverage = min(inside.x - inside.y, coverage);
    }
#endif
    result = max(texture(page, place), solid) * ink * coverage;
}
)";

/// What the vertex stage passes on. It is `out` in one stage and `in` in the other.
constexpr const char* sharedSource = R"(
precision highp float;
precision highp sampler2D;
uniform vec4 sizes;
PASSED vec2 texel;
flat PASSED vec4 ink;
flat PASSED float solid;
#if LEVEL > 0
PASSED vec4 edge; // pixels from each of the quad's two middle lines, and from those to its sides
flat PASSED vec4 limits;
#endif
#if LEVEL > 1
flat PASSED vec4 gradients;
flat PASSED float hole;
flat PASSED float nearest;
#endif
)";

std::string preamble(const GlFunctions& gl, ShaderLevel level) {
    const std::string_view version = reinterpret_cast<const char*>(gl.GetString(GL_VERSION));
    std::string text = version.starts_with("OpenGL ES") ? "#version 300 es\n" : "#version 330 core\n";
    const auto define = [&](const char* name, auto value) {
        text += std::string("#define ") + name + " " + numberText(static_cast<double>(value)) + "\n";
    };
    define("LEVEL", level);
    define("COPY", Primitive::Copy);
    define("STRETCH", Primitive::Stretch);
    define("IMAGE", Primitive::Image);
    define("ELLIPSE", Primitive::Ellipse);
    define("NEAREST_BIAS", nearestBias);
    return text;
}

} // namespace

GlProgram buildProgram(const GlFunctions& gl, ShaderLevel level) {
    const GLuint program = gl.CreateProgram();
    std::string log;
    const auto appendLog = [&log](auto getLog, GLuint object) {
        std::array<char, 1024> text{};
        getLog(object, text.size(), nullptr, text.data());
        log += text.data();
    };
    const auto attach = [&](GLenum stage, const char* passed, const char* body) {
        const std::string head = preamble(gl, level);
        const std::array parts{head.c_str(), passed, sharedSource, body};
        const GLuint shader = gl.CreateShader(stage);
        gl.ShaderSource(shader, parts.size(), parts.data(), nullptr);
        gl.CompileShader(shader);
        appendLog(gl.GetShaderInfoLog, shader);
        gl.AttachShader(program, shader);
        gl.DeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, "#define PASSED out\n", vertexSource);
    attach(GL_FRAGMENT_SHADER, "#define PASSED in\n", fragmentSource);

    GLint linked = 0;
    gl.LinkProgram(program);
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    appendLog(gl.GetProgramInfoLog, program);
    if (!linked) throw Error("the driver refused the shader: " + log);
    return {program, gl.GetUniformLocation(program, "sizes")};
}

} // namespace limner
