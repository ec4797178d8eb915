// How an EffectPainter keeps the picture in hand. effects.cpp has the effects themselves.

#include "effect_painter.hpp"

#include "shader_state.hpp"

#include <algorithm>

namespace limner {

void EffectPainter::apply(const Effects& effects, const PassWriter::Mark& since, const PixelRect& bounds,
                          const Context& context) {
    if (bounds.empty()) return;
    const Destination parent = passes_.current();
    const std::optional<RenderTarget> lifted = passes_.lift(since, bounds);
    if (!lifted) return;

    const Point corner{1.0 * bounds.x, 1.0 * bounds.y};
    context_ = &context;
    size_ = {bounds.width, bounds.height};
    origin_ = context.worldToPixels.origin - corner;
    pieces_.assign(1, pieceOf({*lifted, size_}));
    applyEach(effects);

    const bool isMasked = effects.mask && context.paintMask;
    if (isMasked) mask(*effects.mask, effects.maskInverted, parent, bounds);
    const bool isFaded = !(effects.alpha >= 1);
    // On a picture with gaps, a piece that multiplies would darken what is behind it too.
    const bool isBlended = context.blend != BlendMode::Over;
    if (isFaded || isBlended || (!context.opaque && pieces_.back().blend != BlendMode::Over)) flatten();
    if (isBlended) pieces_.front().blend = context.blend;
    if (isFaded) pieces_.front().color = quadColor(Color::white(), effects.alpha, Blend::Normal);

    // Clearing is cheaper than reading what is there, and shows where a curved picture leaves its corners bare.
    const bool coversAll = context.opaque && !isMasked && !isFaded;
    passes_.open(
        {parent.target, parent.view, intersectionOf(parent.clip, shifted(bounds, parent.view.x, parent.view.y))},
        coversAll ? Load(load::Clear{premultiplied(Color())}) : Load());
    emitAll(corner);
    releasePieces();
    passes_.open(parent);
}

Shading EffectPainter::shadingOf(const Shader& shader, double time) {
    Shading shading{shader.internals(), {}, static_cast<float>(time)};
    for (std::size_t i = 0; const auto& [name, image] : shading.shader->textures) {
        const auto page = images_.pageOf(image);
        shading.pages[i++] = page ? *page : -1;
    }
    return shading;
}

EffectPainter::Piece EffectPainter::pieceOf(const Reduced& picture, Point corner) {
    return {{picture.target, picture.size.bounds()},
            {corner.x, corner.y, picture.size.width * picture.scale, picture.size.height * picture.scale}};
}

void EffectPainter::emit(const Piece& piece, Point offset) {
    const std::size_t first = writer_.count();
    writer_.image(boxTransform(Transform::translation(offset), piece.box), piece.texels, piece.color, piece.nearest);
    writer_.setBlend(first, piece.blend);
}

void EffectPainter::emitAll(Point offset) {
    for (const Piece& piece : pieces_) emit(piece, offset);
}

void EffectPainter::releasePieces() {
    for (const Piece& piece : pieces_)
        if (piece.texels.page >= firstTarget) passes_.release(piece.texels.page);
    pieces_.clear();
}

void EffectPainter::replaceWith(const Reduced& picture, Point corner, bool nearest) {
    releasePieces();
    pieces_.push_back(pieceOf(picture, corner));
    pieces_.back().nearest = nearest;
}

EffectPainter::Reduced EffectPainter::flatten() {
    const Piece& first = pieces_.front();
    const Reduced whole{first.texels.page, size_};
    if (pieces_.size() == 1 && first.texels.rect == size_.bounds() && first.box == pieceOf(whole).box) return whole;

    const Reduced made{passes_.acquire(size_), size_};
    passes_.open(made.target, load::Clear());
    emitAll({});
    replaceWith(made);
    return made;
}

EffectPainter::Reduced EffectPainter::filtered(const Reduced& source, const Load& filter, DrawList::Size size,
                                               double scale) {
    const Reduced made{passes_.acquire(size), size, scale};
    passes_.open(made.target, filter);
    if (std::none_of(pieces_.begin(), pieces_.end(), [&](const Piece& p) { return p.texels.page == source.target; }))
        passes_.release(source.target);
    return made;
}

void EffectPainter::shade(const Shader& shader) {
    const Reduced made{passes_.acquire(size_), size_};
    flatten();
    passes_.open(made.target, load::Clear());
    const PassWriter::Mark start = passes_.mark();
    emitAll({});
    passes_.shade(start, shadingOf(shader, context_->time));
    replaceWith(made);
}

void EffectPainter::mask(const Component& shape, bool inverted, const Destination& parent, const PixelRect& bounds) {
    const Reduced picture = flatten();
    const Reduced stencil{passes_.acquire(size_), size_};
    passes_.open({stencil.target, {-bounds.x, -bounds.y, parent.view.width, parent.view.height}, size_.bounds()},
                 load::Clear());
    context_->paintMask(shape);
    passes_.open(picture.target);
    Piece cut = pieceOf(stencil);
    cut.blend = inverted ? BlendMode::Erase : BlendMode::Mask;
    emit(cut, {});
    passes_.release(stencil.target);
}

} // namespace limner
