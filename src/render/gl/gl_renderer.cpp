#include "gl/gl_renderer.hpp"

#include <algorithm>
#include <utility>

namespace limner {
namespace {

struct Attribute {
    GLint size;
    GLenum type;
    GLboolean normalized;
    std::size_t offset;
};

constexpr std::array<Attribute, 5> attributes{{
    {2, GL_FLOAT, GL_FALSE, offsetof(Quad, x)},
    {4, GL_FLOAT, GL_FALSE, offsetof(Quad, ux)},
    {4, GL_UNSIGNED_SHORT, GL_FALSE, offsetof(Quad, source)},
    {4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Quad, color)},
    {2, GL_UNSIGNED_BYTE, GL_FALSE, offsetof(Quad, primitive)}, // and the bit fields after it
}};

constexpr std::array<Attribute, attributes.size()> instanceAttributes{{
    {4, GL_FLOAT, GL_FALSE, offsetof(Instance, x)},
    {2, GL_FLOAT, GL_FALSE, offsetof(Instance, halfWidth)},
    {4, GL_UNSIGNED_SHORT, GL_FALSE, offsetof(Instance, source)},
    {4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(Instance, color)},
    {2, GL_SHORT, GL_FALSE, offsetof(Instance, angle)},
}};
static_assert(sizeof(Instance) == sizeof(Quad), "draw() uses one stride for both");

/// The factors of the source and the destination, for each BlendMode.
constexpr std::array<std::pair<GLenum, GLenum>, 5> blendFactors{{
    {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
    {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
    {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
    {GL_ZERO, GL_SRC_ALPHA},
}};

ShaderLevel levelFor(const Quad& quad) {
    if (quad.primitive <= Primitive::Copy) return ShaderLevel::Crisp;
    return quad.primitive == Primitive::Ellipse || quad.nearest ? ShaderLevel::Full : ShaderLevel::Filtered;
}

ShaderLevel levelFor(const InstanceDraw& draw) {
    if (draw.detail == Detail::Crisp) return ShaderLevel::Crisp;
    return draw.detail == Detail::Round || draw.nearest ? ShaderLevel::Full : ShaderLevel::Filtered;
}

} // namespace

bool isEmulatedGl(std::string_view rendererName) {
    constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software R", "Basic Render", "GDI Generic"};
    return std::any_of(names.begin(), names.end(),
                       [&](const char* name) { return rendererName.find(name) != std::string_view::npos; });
}

GlRenderer::GlRenderer(const GlFunctions& gl) : gl_(gl), emulated_(isEmulatedGl(gl.text(GL_RENDERER))) {
    for (std::size_t level = 0; level < programs_.size(); ++level)
        programs_[level] = buildProgram(gl_, static_cast<ShaderLevel>(level));

    gl_.GenVertexArrays(1, &vertexArray_);
    gl_.BindVertexArray(vertexArray_);
    gl_.GenBuffers(1, &quadBuffer_);
    for (GLuint i = 0; i < attributes.size(); ++i) {
        gl_.EnableVertexAttribArray(i);
        gl_.VertexAttribDivisor(i, 1);
    }
    gl_.Disable(GL_DITHER);
    gl_.Enable(GL_BLEND);
}

void GlRenderer::clear(Pixel color) const {
    const auto channel = [color](int shift) { return static_cast<float>((color >> shift) & 255) / 255; };
    gl_.ClearColor(channel(0), channel(8), channel(16), channel(24));
    gl_.Clear(GL_COLOR_BUFFER_BIT);
}

void GlRenderer::render(const DrawList& list, int left, int top, int surfaceWidth, int surfaceHeight) {
    if (list.width < surfaceWidth || list.height < surfaceHeight) clear(premultiplied(Color()));
    renderPasses(list, {0, left, top, surfaceHeight});
}

void GlRenderer::renderPasses(const DrawList& list, const Placement& frame) {
    textures_.update(list);
    gl_.BindBuffer(GL_ARRAY_BUFFER, quadBuffer_);
    // New storage for each frame, so that the driver need not wait for the last one to be drawn.
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(list.quads.size() * sizeof(Quad)), list.quads.data(),
                   GL_STREAM_DRAW);
    drawCalls_ = 0;
    gl_.Enable(GL_SCISSOR_TEST);
    for (const Pass& pass : list.passes) {
        const Placement to = pass.target == frameTarget ? frame : Placement{textures_[pass.target].framebuffer};
        if (pass.target != frameTarget && !to.framebuffer) continue;
        const auto place = [&](auto set, const PixelRect& box) {
            set(to.left + box.x, to.height > 0 ? to.height - to.top - box.y - box.height : box.y, box.width,
                box.height);
        };
        gl_.BindFramebuffer(GL_FRAMEBUFFER, to.framebuffer);
        place(gl_.Viewport, pass.view);
        place(gl_.Scissor, pass.clip);
        load(list, pass);
        drawQuads(list, pass, to.height == 0);
    }
    gl_.Disable(GL_SCISSOR_TEST);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
}

void GlRenderer::load(const DrawList& list, const Pass& pass) {
    const auto visit = [&]<class Kind>(const Kind& what) {
        if constexpr (std::is_same_v<Kind, load::Clear>) {
            clear(what.color);
        } else if constexpr (std::is_same_v<Kind, load::Upload>) {
            textures_.write(textures_[pass.target], pass.clip, &list.pixels[what.first], pass.clip.width);
        } else if constexpr (!std::is_same_v<Kind, load::Keep>) {
            filters_.run(what);
            gl_.BindVertexArray(vertexArray_);
            ++drawCalls_;
        }
    };
    std::visit(visit, pass.load);
}

void GlRenderer::drawQuads(const DrawList& list, const Pass& pass, bool upsideDown) {
    if (pass.firstQuad == pass.endQuad) return;
    const GlProgram* custom = pass.shading == Pass::unshaded ? nullptr : shaders_.use(list.shadings[pass.shading]);
    const Point viewSize{1.0 * pass.view.width, (upsideDown ? -1.0 : 1.0) * pass.view.height};
    Batch batch{.first = pass.firstQuad, .blend = list.quads[pass.firstQuad].blend};
    for (std::size_t i = pass.firstQuad; i < pass.endQuad; ++i) {
        const Quad& quad = list.quads[i];
        if (quad.primitive == Primitive::Instances) [[unlikely]] {
            batch.end = i;
            draw(batch, custom, viewSize);
            drawInstances(list, list.instanceDraws[quad.color], viewSize);
            batch = {.first = i + 1};
            continue;
        }
        const int page = isTextured(quad.primitive) ? quad.page : batch.page;
        if (quad.blend != batch.blend || (page != batch.page && batch.page >= 0)) {
            batch.end = i;
            draw(batch, custom, viewSize);
            batch = {.first = i, .blend = quad.blend};
        }
        batch.page = page;
        batch.level = std::max(batch.level, levelFor(quad));
    }
    batch.end = pass.endQuad;
    draw(batch, custom, viewSize);
}

void GlRenderer::drawInstances(const DrawList& list, const InstanceDraw& what, Point viewSize) {
    const ShaderLevel level = levelFor(what);
    const int page = what.page == InstanceDraw::noPage ? -1 : what.page;
    draw({what.range.first, what.range.end, page, level, BlendMode::Over, true}, &instances_.use(list, what, level),
         viewSize);
    gl_.BindBuffer(GL_ARRAY_BUFFER, quadBuffer_);
}

void GlRenderer::draw(const Batch& batch, const GlProgram* custom, Point viewSize) {
    if (batch.first == batch.end) return;
    const GlProgram& program = custom ? *custom : programs_[static_cast<std::size_t>(batch.level)];
    gl_.UseProgram(program.name);
    DrawList::Size pageSize{1, 1};
    if (batch.page >= 0) {
        if (!textures_[batch.page].name) return;
        pageSize = textures_[batch.page].size;
        textures_.bind(batch.page,
                       batch.level == ShaderLevel::Crisp && (!custom || batch.ofInstances) ? GL_NEAREST : GL_LINEAR);
    } else {
        gl_.BindTexture(GL_TEXTURE_2D, 0); // WebGL refuses to draw in a target that is bound, even if it is not read
    }
    const auto over = [](double top, double size) { return static_cast<float>(top / size); };
    gl_.Uniform4f(program.sizes, over(2, viewSize.x), over(2, viewSize.y), over(1, pageSize.width),
                  over(1, pageSize.height));
    const auto [ofSource, ofDestination] = blendFactors[static_cast<std::size_t>(batch.blend)];
    gl_.BlendFunc(ofSource, ofDestination);

    // An emulated GL sorts triangles on this thread and fills them on others, but only once it is flushed. Handing
    // it a large batch in parts lets the two overlap. A GPU gains nothing by that, and a tiled one loses.
    const std::size_t end = batch.end;
    const std::size_t part = emulated_ ? 4096 : end - batch.first;
    for (std::size_t first = batch.first; first < end; first += part) {
        // ES 3 has no base instance, so the attributes are pointed at the first one.
        for (GLuint i = 0; i < attributes.size(); ++i) {
            const Attribute& a = (batch.ofInstances ? instanceAttributes : attributes)[i];
            // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
            const auto* offset = reinterpret_cast<const void*>(first * sizeof(Quad) + a.offset);
            gl_.VertexAttribPointer(i, a.size, a.type, a.normalized, sizeof(Quad), offset);
        }
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(std::min(part, end - first)));
        ++drawCalls_;
        if (first + part < end) gl_.Flush();
    }
}

Bitmap GlRenderer::capture(const DrawList& list) {
    Bitmap bitmap(list.width, list.height);
    const GlTextures::Texture target = textures_.makeTarget({list.width, list.height});
    if (!target.framebuffer) return bitmap;
    renderPasses(list, {target.framebuffer});
    gl_.ReadPixels(0, 0, list.width, list.height, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    textures_.destroy(target); // which binds the window's framebuffer again
    return bitmap;
}

} // namespace limner
