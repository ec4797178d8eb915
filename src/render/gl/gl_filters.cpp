#include "gl/gl_filters.hpp"

#include "gl/gl_program.hpp"

#include <algorithm>

namespace limner {
namespace {

// These have the same formulas as filters-inl.hpp. Tests compare the two renderers' pictures.

/// One triangle that covers the viewport.
constexpr const char* coverSource = R"(
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
)";

/// `p` has the filter's numbers, in the order that GlFilters::run() lists them.
constexpr const char* filterHead = R"(
uniform sampler2D source;
uniform vec4 p[4];
out vec4 result;
vec4 texel(ivec2 at) { return texelFetch(source, clamp(at, ivec2(0), textureSize(source, 0) - 1), 0); }
)";

constexpr const char* halveSource = R"(
vec4 above(int x, int y) { return max(texel(2 * ivec2(gl_FragCoord.xy) + ivec2(x, y)) - p[0].x, 0.0); }
void main() { result = (above(0, 0) + above(1, 0) + above(0, 1) + above(1, 1)) / 4.0; }
)";

/// One filtered read between two texels weighs both.
constexpr const char* blurSource = R"(
vec4 pair(float offset) {
    vec2 size = vec2(textureSize(source, 0));
    return texture(source, (gl_FragCoord.xy - offset * p[0].xy) / size) + texture(source, (gl_FragCoord.xy + offset * p[0].xy) / size);
}
void main() {
    result = texel(ivec2(gl_FragCoord.xy)) * p[0].z + pair(p[1].x) * p[1].y + pair(p[2].x) * p[2].y + pair(p[3].x) * p[3].y;
}
)";

constexpr const char* colorMatrixSource = R"(
void main() {
    vec4 color = texel(ivec2(gl_FragCoord.xy));
    result = vec4(dot(p[0], color), dot(p[1], color), dot(p[2], color), color.a);
}
)";

constexpr const char* warpSource = R"(
float sine(float cycles) {
    float t = cycles - round(cycles);
    return t * (8.0 - 16.0 * abs(t));
}
void main() {
    float scale = p[0].x, curvature = p[0].w, wave = p[1].x, waveFrequency = p[1].y, wavePhase = p[1].z, ripple = p[1].w;
    float rippleRadius = p[2].z, rippleHalfWidth = p[2].w, lineDepth = p[3].x, lineFrequency = p[3].y;
    vec2 offset = p[0].yz, rippleCenter = p[2].xy, middle = vec2(textureSize(source, 0)) / 2.0;

    vec2 at = gl_FragCoord.xy * scale + offset;
    float brightness = 1.0;
    if (curvature != 0.0) {
        vec2 away = at - middle;
        away *= (dot(away / middle, away / middle) * curvature + 1.0) / (1.0 + curvature);
        vec2 inside = middle - abs(away);
        brightness = clamp(min(inside.x, inside.y) + 0.5, 0.0, 1.0);
        at = away + middle;
    }
    brightness *= 1.0 - (sine(at.y * lineFrequency) + 1.0) * lineDepth / 2.0;

    float reach = max(distance(at, rippleCenter), 1.0);
    float t = clamp((reach - rippleRadius) / rippleHalfWidth, -1.0, 1.0);
    at -= (at - rippleCenter) * (t * ripple * (1.0 - t * t) * (1.0 - t * t) / reach);
    at.x += sine(at.y * waveFrequency + wavePhase) * wave;
    result = texture(source, at / (2.0 * middle)) * brightness;
}
)";

} // namespace

GlFilters::GlFilters(const GlFunctions& gl, const GlTextures& textures)
    : gl_(gl), textures_(textures), halve_{halveSource}, blur_{blurSource}, colorMatrix_{colorMatrixSource},
      warp_{warpSource} {
    gl_.GenVertexArrays(1, &noAttributes_);
}

void GlFilters::run(Program& program, RenderTarget source, const Parameters& parameters) {
    if (!program.name) {
        const std::string header = glslHeader(gl_);
        program.name = linkProgram(gl_, header + coverSource, header + filterHead + program.source);
        program.parameters = gl_.GetUniformLocation(program.name, "p");
    }
    gl_.UseProgram(program.name);
    gl_.Uniform4fv(program.parameters, 4, parameters.data());
    textures_.bind(source, GL_LINEAR);
    gl_.BindVertexArray(noAttributes_);
    gl_.Disable(GL_BLEND);
    gl_.DrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
    gl_.Enable(GL_BLEND);
}

void GlFilters::run(const load::Halve& filter) {
    run(halve_, filter.source, {static_cast<float>(filter.threshold) / 255});
}

void GlFilters::run(const load::Blur& filter) {
    static_assert(load::Blur::maxRadius == 6);
    Parameters parameters{filter.vertical ? 0.0F : 1.0F, filter.vertical ? 1.0F : 0.0F,
                          filter.weights[0] * filter.gain};
    for (std::size_t pair = 1; pair <= 3; ++pair) {
        const float outer = filter.weights[2 * pair];
        const float both = filter.weights[2 * pair - 1] + outer;
        parameters[4 * pair] = static_cast<float>(2 * pair - 1) + outer / std::max(both, 1e-20F);
        parameters[4 * pair + 1] = both * filter.gain;
    }
    run(blur_, filter.source, parameters);
}

void GlFilters::run(const load::ColorMatrix& filter) {
    Parameters parameters{};
    for (auto to = parameters.begin(); const auto& row : filter.rows) to = std::copy(row.begin(), row.end(), to);
    run(colorMatrix_, filter.source, parameters);
}

void GlFilters::run(const load::Warp& filter) {
    run(warp_, filter.source,
        {filter.scale, filter.offsetX, filter.offsetY, filter.curvature, filter.wave, filter.waveFrequency,
         filter.wavePhase, filter.ripple * load::Warp::rippleGain, filter.rippleX, filter.rippleY, filter.rippleRadius,
         filter.rippleHalfWidth, filter.lineDepth, filter.lineFrequency});
}

} // namespace limner
