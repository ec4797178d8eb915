#include "gl/gl_textures.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <string>

namespace limner {

GlTextures::GlTextures(const GlFunctions& gl) : gl_(gl) {
    gl_.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largestSide_);
}

GlTextures::Texture GlTextures::make(DrawList::Size size) const {
    Texture texture{0, size};
    if (std::max(size.width, size.height) > largestSide_) {
        report("an image of " + std::to_string(size.width) + "x" + std::to_string(size.height) +
               " was not drawn: this GPU takes " + std::to_string(largestSide_) +
               " pixels a side. Split it, or use --renderer cpu");
    } else if (!size.bounds().empty()) {
        gl_.GenTextures(1, &texture.name);
        gl_.BindTexture(GL_TEXTURE_2D, texture.name);
        gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    return texture;
}

GlTextures::Texture GlTextures::makeTarget(DrawList::Size size) const {
    Texture texture = make(size);
    if (!texture.name) return texture;
    gl_.GenFramebuffers(1, &texture.framebuffer);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, texture.framebuffer);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
    return texture;
}

void GlTextures::destroy(const Texture& texture) const {
    if (texture.framebuffer) gl_.DeleteFramebuffers(1, &texture.framebuffer);
    if (texture.name) gl_.DeleteTextures(1, &texture.name);
}

void GlTextures::write(const Texture& texture, const PixelRect& part, const Pixel* first, int stride) const {
    if (!texture.name) return;
    gl_.BindTexture(GL_TEXTURE_2D, texture.name);
    gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE, first);
}

void GlTextures::bind(std::uint16_t page, GLint filter, GLint wrap) const {
    const GLuint name = (*this)[page].name;
    gl_.BindTexture(GL_TEXTURE_2D, name);
    if (!name) return;
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

void GlTextures::update(const DrawList& list) {
    if (atlasGeneration_ != list.atlas.generation()) {
        for (const Texture& texture : pages_) destroy(texture);
        pages_.clear();
        atlasGeneration_ = list.atlas.generation();
    }
    for (std::size_t i = 0; const AtlasPage& page : list.atlas.pages()) {
        if (i == pages_.size()) pages_.push_back(make({page.width, page.height}));
        Texture& texture = pages_[i++];
        page.written.forEachSince(texture.uploaded, [&](const PixelRect& part) {
            write(texture, part, page.texel(part.x, part.y), page.stride());
            for (const auto& [rect, upload] : page.unread)
                if (texture.name && !intersectionOf(rect, part).empty()) upload(rect.x, rect.y);
        });
        texture.uploaded = page.written.count();
    }

    targets_.resize(std::max(targets_.size(), list.targets.size()));
    for (std::size_t i = 0; i < list.targets.size(); ++i) {
        if (targets_[i].size == list.targets[i]) continue;
        destroy(targets_[i]);
        targets_[i] = makeTarget(list.targets[i]);
    }
}

} // namespace limner
