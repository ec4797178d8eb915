#include "gl/gl_renderer.hpp"

#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <string>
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
    {2, GL_UNSIGNED_BYTE, GL_FALSE, offsetof(Quad, primitive)},
}};

constexpr int noPage = -1;

ShaderLevel levelFor(const Quad& quad) {
    if (quad.primitive <= Primitive::Copy) return ShaderLevel::Crisp;
    return quad.primitive == Primitive::Ellipse || quad.nearest ? ShaderLevel::Full : ShaderLevel::Filtered;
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
    gl_.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largestTexture_);

    GLuint vertexArray = 0;
    GLuint buffer = 0;
    gl_.GenVertexArrays(1, &vertexArray);
    gl_.BindVertexArray(vertexArray);
    gl_.GenBuffers(1, &buffer);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < attributes.size(); ++i) {
        gl_.EnableVertexAttribArray(i);
        gl_.VertexAttribDivisor(i, 1);
    }
    gl_.Disable(GL_DITHER);
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

GLuint GlRenderer::newTexture(int width, int height) const {
    if (std::max(width, height) > largestTexture_) {
        report("an image of " + std::to_string(width) + "x" + std::to_string(height) +
               " was not drawn: this GPU takes " + std::to_string(largestTexture_) +
               " pixels a side. Split it, or use --renderer cpu");
        return 0;
    }
    GLuint name = 0;
    gl_.GenTextures(1, &name);
    gl_.BindTexture(GL_TEXTURE_2D, name);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}

void GlRenderer::upload(const Atlas& atlas) {
    if (atlasGeneration_ != atlas.generation()) {
        for (const Texture& texture : textures_) gl_.DeleteTextures(1, &texture.name);
        textures_.clear();
        atlasGeneration_ = atlas.generation();
    }
    for (std::size_t i = 0; i < atlas.pages().size(); ++i) {
        const AtlasPage& page = atlas.pages()[i];
        if (i == textures_.size()) textures_.push_back({newTexture(page.width, page.height)});
        for (Texture& texture = textures_[i]; texture.name && texture.uploaded < page.written.size();
             ++texture.uploaded) {
            const PixelRect& rect = page.written[texture.uploaded];
            gl_.BindTexture(GL_TEXTURE_2D, texture.name);
            gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, page.stride());
            gl_.TexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.width, rect.height, GL_RGBA, GL_UNSIGNED_BYTE,
                              page.texel(rect.x, rect.y));
        }
    }
}

void GlRenderer::render(const DrawList& list, int left, int top, int surfaceWidth, int surfaceHeight) {
    upload(list.atlas);
    const auto clear = [this](Pixel color) {
        const auto channel = [color](int shift) { return static_cast<float>((color >> shift) & 255) / 255; };
        gl_.ClearColor(channel(0), channel(8), channel(16), channel(24));
        gl_.Clear(GL_COLOR_BUFFER_BIT);
    };
    const int bottom = surfaceHeight - top - list.height;
    if (list.width < surfaceWidth || list.height < surfaceHeight) clear(premultiplied(Color()));
    gl_.Enable(GL_SCISSOR_TEST);
    gl_.Scissor(left, bottom, list.width, list.height);
    clear(list.background);
    gl_.Disable(GL_SCISSOR_TEST);
    gl_.Viewport(left, bottom, list.width, list.height);
    // New storage for each frame, so that the driver need not wait for the last one to be drawn.
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(list.quads.size() * sizeof(Quad)), list.quads.data(),
                   GL_STREAM_DRAW);

    drawCalls_ = 0;
    std::size_t first = 0;
    int page = noPage;
    ShaderLevel level = ShaderLevel::Crisp;
    for (std::size_t i = 0; i < list.quads.size(); ++i) {
        const Quad& quad = list.quads[i];
        if (isTextured(quad.primitive) && quad.page != page) {
            if (page != noPage) draw(list, std::exchange(first, i), i, page, std::exchange(level, ShaderLevel::Crisp));
            page = quad.page;
        }
        level = std::max(level, levelFor(quad));
    }
    if (first < list.quads.size()) draw(list, first, list.quads.size(), page, level);
}

void GlRenderer::draw(const DrawList& list, std::size_t first, std::size_t end, int page, ShaderLevel level) {
    const GlProgram& program = programs_[static_cast<std::size_t>(level)];
    gl_.UseProgram(program.name);
    Point pageSize{1, 1};
    if (page != noPage) {
        if (!textures_[page].name) return;
        pageSize = {1.0 * list.atlas.pages()[page].width, 1.0 * list.atlas.pages()[page].height};
        const GLint filter = level == ShaderLevel::Crisp ? GL_NEAREST : GL_LINEAR;
        gl_.BindTexture(GL_TEXTURE_2D, textures_[page].name);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    }
    const auto over = [](double top, double size) { return static_cast<float>(top / size); };
    gl_.Uniform4f(program.sizes, over(2, list.width), over(2, list.height), over(1, pageSize.x), over(1, pageSize.y));

    // An emulated GL sorts triangles on this thread and fills them on others, but only once it is flushed. Handing
    // it a large batch in parts lets the two overlap. A GPU gains nothing by that, and a tiled one loses.
    const std::size_t part = emulated_ ? 4096 : end - first;
    for (; first < end; first += part) {
        // ES 3 has no base instance, so the attributes are pointed at the first one.
        for (GLuint i = 0; i < attributes.size(); ++i) {
            const Attribute& a = attributes[i];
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
    const GLuint texture = newTexture(list.width, list.height);
    GLuint framebuffer = 0;
    gl_.GenFramebuffers(1, &framebuffer);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    gl_.BindTexture(GL_TEXTURE_2D, 0);
    render(list, 0, 0, list.width, list.height);

    Bitmap bitmap(list.width, list.height);
    gl_.ReadPixels(0, 0, list.width, list.height, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    for (int y = 0; y < list.height / 2; ++y)
        std::swap_ranges(bitmap.row(y), bitmap.row(y + 1), bitmap.row(list.height - 1 - y));

    gl_.DeleteFramebuffers(1, &framebuffer); // which binds the window's again
    gl_.DeleteTextures(1, &texture);
    return bitmap;
}

} // namespace limner
