#include "gl/gl_program.hpp"

#include "draw_list.hpp"
#include "strings.hpp"

#include <array>
#include <string>

namespace limner {
namespace {

// The shaders use the same formulas as the cpu renderer. Tests compare the two renderers' pictures.

/// What the vertex stage passes on: `out` in one stage and `in` in the other. Each vec4 costs on every triangle.
/// - texel: z is 1 for a plain colour.
/// - local: the place in the quad, from -1 to 1, and the pixels from its middle to its sides.
/// - region: the centre of its texels and their half size, which is 0 for a plain colour.
/// - special: an ellipse's hole (0 for no ellipse), and whether to take the nearest texel.
constexpr const char* sharedSource = R"(
precision highp float;
precision highp sampler2D;
uniform vec4 sizes;
flat PASSED vec4 tint;
#if LEVEL == 0
PASSED vec3 texel;
#else
PASSED vec4 local;
flat PASSED vec4 region;
#endif
#if LEVEL == 2
flat PASSED vec4 gradients;
flat PASSED vec2 special;
#endif
)";

/// `mode` is the primitive, and whether it takes the nearest texel. The pixels whose centres a crisp quad holds are
/// chosen here, since each driver breaks a tie in its own way.
constexpr const char* vertexSource = R"(
layout(location = 0) in vec2 center;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 mode;

void main() {
    int primitive = int(mode.x);
    bool textured = primitive >= COPY && primitive <= IMAGE;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 u = axes.xy, v = axes.zw;
    vec2 pixel = center + corner.x * u + corner.y * v;
    vec4 texels = vec4(source.xy + 0.5 * source.zw, 0.5 * source.zw) * sizes.zwzw;
    tint = color;

#if LEVEL == 0
    texel = vec3(texels.xy + corner * texels.zw, textured ? 0.0 : 1.0);
#else
    float area = u.x * v.y - u.y * v.x;
    if (primitive <= STRETCH) {
        pixel = clamp(ceil(pixel - 0.5), vec2(0.0), round(2.0 / sizes.xy));
        local = vec4((pixel - center) / vec2(u.x, v.y), 0.0, 0.0);
    } else {
        vec2 halfWidth = abs(area) / vec2(length(v), length(u));
        local = vec4(corner * (1.0 + 0.5 / halfWidth), halfWidth);
        pixel = center + local.x * u + local.y * v;
    }
    region = textured ? texels : vec4(0.0);
#endif
#if LEVEL == 2
    gradients = vec4(v.y, -v.x, -u.y, u.x) / area;
    special = vec2(primitive != ELLIPSE ? 0.0 : source.x > 0.0 ? source.x / 65535.0 : -1e6, mode.y);
#endif
    gl_Position = vec4(pixel.x * sizes.x - 1.0, 1.0 - pixel.y * sizes.y, 0.0, 1.0);
}
)";

/// `limit` is just inside the outer texels' centres, so that no rounding lets a neighbour in.
constexpr const char* fragmentSource = R"(
uniform sampler2D page;
out vec4 result;

void main() {
#if LEVEL == 0
    result = max(texture(page, texel.xy), texel.z) * tint;
#else
    vec2 place = local.xy * region.zw;
    vec2 between = clamp(local.zw * (1.0 - abs(local.xy)) + 0.5, vec2(0.0), min(2.0 * local.zw, 1.0));
    float coverage = local.z == 0.0 ? 1.0 : between.x * between.y;
#if LEVEL == 2
    if (special.y > 0.0) place = (floor((place + region.zw) / sizes.zw + NEAREST_BIAS) + 0.5) * sizes.zw - region.zw;
    if (special.x != 0.0) {
        vec2 spoke = local.xy + vec2(1e-6, 0.0);
        float radius = length(spoke);
        float pixelsPerRadius = radius / max(length(spoke.x * gradients.xy + spoke.y * gradients.zw), 1e-20);
        vec2 inside = clamp((vec2(1.0, special.x) - radius) * pixelsPerRadius + 0.5, 0.0, 1.0);
        coverage = min(inside.x - inside.y, coverage);
    }
#endif
    vec2 limit = max(region.zw - 0.501 * sizes.zw, 0.0);
    vec4 texels = texture(page, region.xy + clamp(place, -limit, limit));
    result = max(texels, region.z == 0.0 ? 1.0 : 0.0) * (tint * coverage);
#endif
}
)";

std::string preamble(const GlFunctions& gl, ShaderLevel level) {
    std::string text = gl.text(GL_VERSION).starts_with("OpenGL ES") ? "#version 300 es\n" : "#version 330 core\n";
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
