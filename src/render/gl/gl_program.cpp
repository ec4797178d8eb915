#include "gl/gl_program.hpp"

#include "quad_writer.hpp"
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

/// `mode` is the primitive, and a byte whose lowest bit asks for the nearest texel.
constexpr const char* quadSource = R"(
layout(location = 0) in vec2 center;
layout(location = 1) in vec4 axes;
layout(location = 4) in vec2 mode;

void main() {
    drawQuad(int(mode.x), center, axes.xy, axes.zw, (int(mode.y) & 1) != 0, source.x / 65535.0);
}
)";

/// It chooses and snaps the quad as QuadWriter does.
/// - camera: the pixel of the instances' origin, the zoom, and the angle.
/// - frame: the fraction of the last tick that is not shown yet, and whether to take the nearest texel.
constexpr const char* instanceSource = R"(
layout(location = 0) in vec4 motion;
layout(location = 1) in vec2 halfSize;
layout(location = 4) in vec2 angles;
uniform vec4 camera;
uniform vec4 frame;

vec2 pixelAt(vec2 edge) { return floor(edge + (0.5 - 0.5 / GRID)); }
vec2 directionOf(float angle) { return angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle)); }

void main() {
    bool textured = source.z > 0.0, nearest = frame.y > 0.0;
    vec2 place = (motion.xy - motion.zw * frame.x) * camera.z;
    vec2 extent = halfSize * camera.z;
    vec2 size = abs(extent);
#if LEVEL > 0
    vec2 across = directionOf(camera.w);
    place = place.x * across + place.y * vec2(-across.y, across.x);
    float angle = camera.w + (angles.x - angles.y * frame.x) / UNITS_IN_RADIAN;
    bool circle = !textured && source.x > 0.0;
    if (circle || angle != 0.0 || min(size.x, size.y) < 0.5 - 0.25 / GRID) {
        vec2 along = directionOf(angle);
        drawQuad(textured ? IMAGE : circle ? ELLIPSE : BOX, camera.xy + place, along * extent.x,
                 vec2(-along.y, along.x) * extent.y, nearest, 0.0);
        return;
    }
#endif
    bool copy = textured && all(lessThan(abs(size - 0.5 * source.zw), vec2(0.125 / GRID)));
    if (copy) size = 0.5 * source.zw;
    vec2 low = camera.xy + place - size, high = low + 2.0 * size;
    bool whole = copy || !textured || nearest;
    low = whole ? pixelAt(low) : floor(low * GRID + 0.5) / GRID;
    high = copy ? low + source.zw : whole ? pixelAt(high) : floor(high * GRID + 0.5) / GRID;
    extent = sign(extent) * 0.5 * (high - low);
    drawQuad(textured ? STRETCH : FILL, 0.5 * (low + high), vec2(extent.x, 0.0), vec2(0.0, extent.y), nearest, 0.0);
}
)";

/// What those two share. The pixels whose centres a crisp quad holds are chosen here, since each driver breaks a tie
/// in its own way.
constexpr const char* vertexSource = R"(
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 color;

void drawQuad(int primitive, vec2 center, vec2 u, vec2 v, bool nearest, float hole) {
    bool textured = primitive >= COPY && primitive <= IMAGE;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 pixel = center + corner.x * u + corner.y * v;
    vec4 texels = vec4(source.xy + 0.5 * source.zw, 0.5 * source.zw) * sizes.zwzw;
    tint = color;

#if LEVEL == 0
    texel = vec3(texels.xy + corner * texels.zw, textured ? 0.0 : 1.0);
#else
    float area = u.x * v.y - u.y * v.x;
    if (primitive <= STRETCH) {
        pixel = clamp(ceil(pixel - 0.5), vec2(0.0), round(2.0 / abs(sizes.xy)));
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
    special = vec2(primitive != ELLIPSE ? 0.0 : hole > 0.0 ? hole : -1e6, nearest);
#endif
    gl_Position = vec4(pixel.x * sizes.x - 1.0, sign(sizes.y) - pixel.y * sizes.y, 0.0, 1.0);
}
)";

/// `limit` is just inside the outer texels' centres, so that no rounding lets a neighbour in.
constexpr const char* fragmentSource = R"(
uniform sampler2D page;
out vec4 result;

#if LEVEL > 0
vec4 colorAt(vec2 at) {
    vec2 place = at * region.zw;
#if LEVEL == 2
    if (special.y > 0.0) place = (floor((place + region.zw) / sizes.zw + NEAREST_BIAS) + 0.5) * sizes.zw - region.zw;
#endif
    vec2 limit = max(region.zw - 0.501 * sizes.zw, 0.0);
    return max(textureLod(page, region.xy + clamp(place, -limit, limit), 0.0), region.z == 0.0 ? 1.0 : 0.0) * tint;
}
#endif

#ifdef SHADED
vec4 picture(vec2 uv) { return colorAt(uv * 2.0 - 1.0); }
vec2 pictureSize() { return region.z == 0.0 ? 2.0 / vec2(length(gradients.xy), length(gradients.zw)) : 2.0 * region.zw / sizes.zw; }
vec4 effect(vec2 uv);
#endif

void main() {
#if LEVEL == 0
    result = max(texture(page, texel.xy), texel.z) * tint;
#else
    vec2 between = clamp(local.zw * (1.0 - abs(local.xy)) + 0.5, vec2(0.0), min(2.0 * local.zw, 1.0));
    float coverage = local.z == 0.0 ? 1.0 : between.x * between.y;
#if LEVEL == 2
    if (special.x != 0.0) {
        vec2 spoke = local.xy + vec2(1e-6, 0.0);
        float radius = length(spoke);
        float pixelsPerRadius = radius / max(length(spoke.x * gradients.xy + spoke.y * gradients.zw), 1e-20);
        vec2 inside = clamp((vec2(1.0, special.x) - radius) * pixelsPerRadius + 0.5, 0.0, 1.0);
        coverage = min(inside.x - inside.y, coverage);
    }
#endif
#ifdef SHADED
    result = effect(local.xy * 0.5 + 0.5) * coverage;
#else
    result = colorAt(local.xy) * coverage;
#endif
#endif
}
)";

/// The names at the top level of those sources, which a game's shader is free to use for its own.
constexpr std::array ownNames{"sizes", "tint", "local", "region", "gradients", "special", "page", "result", "colorAt"};

std::string definition(const char* name, auto value) {
    return std::string("#define ") + name + " " + numberText(static_cast<double>(value)) + "\n";
}

std::string definitions(ShaderLevel level) {
    std::string text;
    const auto define = [&](const char* name, auto value) { text += definition(name, value); };
    define("LEVEL", level);
    define("COPY", Primitive::Copy);
    define("STRETCH", Primitive::Stretch);
    define("IMAGE", Primitive::Image);
    define("ELLIPSE", Primitive::Ellipse);
    define("NEAREST_BIAS", nearestBias);
    for (const char* name : ownNames) text += std::string("#define ") + name + " limner_" + name + "\n";
    return text;
}

GlProgram buildQuadProgram(const GlFunctions& gl, const std::string& head, const std::string& vertexMain,
                           const std::string& fragmentTail = {}) {
    const GLuint program = linkProgram(gl, head + "#define PASSED out\n" + sharedSource + vertexSource + vertexMain,
                                       head + "#define PASSED in\n" + sharedSource + fragmentSource + fragmentTail);
    return {program, gl.GetUniformLocation(program, "limner_sizes")};
}

} // namespace

std::string glslHeader(const GlFunctions& gl) {
    // OpenGL 4.3 takes the web's dialect too. It is stricter, so a game's shader that compiles here does so in a page.
    const std::string_view version = gl.text(GL_VERSION);
    const bool takesEs = version.starts_with("OpenGL ES") || version.substr(0, 3) >= "4.3";
    return std::string(takesEs ? "#version 300 es\n" : "#version 330 core\n") +
           "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
}

GLuint linkProgram(const GlFunctions& gl, const std::string& vertex, const std::string& fragment) {
    const GLuint program = gl.CreateProgram();
    std::string log;
    const auto appendLog = [&log](auto getLog, GLuint object) {
        std::array<char, 1024> text{};
        getLog(object, text.size(), nullptr, text.data());
        log += text.data();
    };
    const auto attach = [&](GLenum stage, const char* source) {
        const GLuint shader = gl.CreateShader(stage);
        gl.ShaderSource(shader, 1, &source, nullptr);
        gl.CompileShader(shader);
        appendLog(gl.GetShaderInfoLog, shader);
        gl.AttachShader(program, shader);
        gl.DeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, vertex.c_str());
    attach(GL_FRAGMENT_SHADER, fragment.c_str());

    GLint linked = 0;
    gl.LinkProgram(program);
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    appendLog(gl.GetProgramInfoLog, program);
    gl.DeleteProgram(program);
    throw Error(log);
}

GlProgram buildProgram(const GlFunctions& gl, ShaderLevel level) try {
    return buildQuadProgram(gl, glslHeader(gl) + definitions(level), quadSource);
} catch (const Error& error) {
    throw Error(std::string("the driver refused the shader: ") + error.what());
}

GlProgram buildInstanceProgram(const GlFunctions& gl, ShaderLevel level) {
    const std::string more = definition("FILL", Primitive::Fill) + definition("BOX", Primitive::Box) +
                             definition("UNITS_IN_RADIAN", Instance::unitsInRadian) + "const float GRID = float(" +
                             numberText(QuadWriter::grid) + ");\n";
    return buildQuadProgram(gl, glslHeader(gl) + definitions(level), more + instanceSource);
}

GlProgram buildProgram(const GlFunctions& gl, std::string_view source) {
    std::string tail;
    for (const char* name : ownNames) tail += std::string("#undef ") + name + "\n";
    for (const char* name : {"LEVEL", "COPY", "STRETCH", "IMAGE", "ELLIPSE", "NEAREST_BIAS", "PASSED", "SHADED"})
        tail += std::string("#undef ") + name + "\n";
    return buildQuadProgram(gl, glslHeader(gl) + definitions(ShaderLevel::Full) + "#define SHADED\n", quadSource,
                            tail + "#line 1\n" + std::string(source) + "\n");
}

} // namespace limner
