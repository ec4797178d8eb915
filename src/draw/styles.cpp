// What a Painter adds to a plain look: blend modes, flashes, outlines and a component's own shader.

#include "component_access.hpp"
#include "painter.hpp"
#include "pivot.hpp"
#include "shader_state.hpp"

#include <limner/trig.hpp>

#include <bit>
#include <numbers>

namespace limner {
namespace {

/// `color` with `tint` laid over it. It keeps its alpha.
Color tinted(Color color, Color tint) {
    const auto mix = [&](std::uint8_t own, std::uint8_t over) {
        return static_cast<int>(multiplyBytes(own, 255 - tint.a) + multiplyBytes(over, tint.a));
    };
    return {mix(color.r, tint.r), mix(color.g, tint.g), mix(color.b, tint.b), color.a};
}

/// A box round `box` that lies within `all`. Its sides are powers of two where there is room, so that components of
/// about one size take turns with the same targets.
PixelRect roundedUp(const PixelRect& box, const PixelRect& all) {
    const auto grown = [](int size, int most) { return std::min(static_cast<int>(std::bit_ceil(1U * size)), most); };
    const int width = grown(box.width, all.width);
    const int height = grown(box.height, all.height);
    return {std::clamp(box.x - (width - box.width) / 2, 0, all.width - width),
            std::clamp(box.y - (height - box.height) / 2, 0, all.height - height), width, height};
}

} // namespace

void Painter::applyBlend(std::size_t first, Blend blend) {
    if (modeOf(blend) == BlendMode::Over || !supports("a blend other than normal and add")) return;
    writer().setBlend(first, modeOf(blend));
    layerErases_ = layerErases_ || blend == Blend::Erase;
}

Painter::Subject Painter::subjectOf(const Component& c) const {
    const Label* label = c.label();
    const Style* style = ComponentAccess::style(c);
    const double angle = angleAt(c, ComponentAccess::lastRotation(c));
    return {c,     interpolatedPosition(c) + pivotShift(c, angle), angle, label ? label->text : std::string_view(),
            label, style ? style->highlight() : Highlight()};
}

void Painter::paintStyled(const Component& c, std::size_t slot) {
    const Style* style = ComponentAccess::style(c);
    const bool shaded = style && style->shader && supports("a shader");
    const PassWriter::Mark start = passes().mark();
    const bool drawsItself = paintOwnDrawing(c, slot);
    if (!drawsItself) paintSubject(subjectOf(c), toPixelsFor(c), c.alpha, c.blend, shaded);
    if (shaded) applyShader(style->shader, start, drawsItself ? BlendMode::Over : modeOf(c.blend));
}

void Painter::applyShader(const Shader& shader, const PassWriter::Mark& since, BlendMode blend) {
    const Effects effects{.shader = shader};
    const auto quads = std::span(list().quads).subspan(since.quad);
    if (quads.empty() || !EffectPainter::isActive(effects, view().runsShaders)) return;
    EffectPainter::Context context = effectContext();
    if (view().runsShaders && quads.size() == 1) return passes().shade(since, effects_.shadingOf(shader, context.time));

    // A shader sees one picture, so text and the like are first made into one.
    const PixelRect all{0, 0, writer().width(), writer().height()};
    const double spread = view().runsShaders ? 0 : EffectPainter::spreadOf(shader.internals()->fallback) * view().scale;
    const auto margin = static_cast<int>(std::min<double>(std::ceil(spread), World::maxSide));
    const auto [x, y, width, height] = boundsOf(quads, all);
    const PixelRect reach{x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    context.blend = blend;
    if (blend != BlendMode::Over) writer().setBlend(since.quad, BlendMode::Over);
    effects_.apply(effects, since, margin > 0 ? roundedUp(reach, all) : reach, context);
}

void Painter::paintSubject(const Subject& subject, const Transform& toPixels, double alpha, Blend blend, bool shaded) {
    const std::size_t first = writer().count();
    if (subject.highlight.outlineWidth > 0) paintOutline(subject, toPixels, alpha, blend);

    ComponentFields look = subject.fields;
    const Color tint = subject.highlight.tint;
    if (look.type != Type::Image) look.color = tinted(look.color, tint);
    if (look.type == Type::Text) {
        if (subject.textStyle)
            paintLabel(look, subject.text, *subject.textStyle, subject.at, subject.angle, toPixels, alpha, blend);
    } else if (look.type != Type::Image || (tint.a == 0 && !shaded) || !supports("a flash or a tint on an image")) {
        paintAppearance(look, subject.at, subject.angle, toPixels, alpha, blend);
    } else if (const auto shape = shapeOf(look, subject.at, subject.angle, toPixels)) {
        const auto draw = [&](Pixel rgba, bool silhouette) {
            if (rgba == 0) return;
            images().paintFitted(look.image, {look.width, look.height}, *shape, rgba, view().pixelArt,
                                 {.silhouette = silhouette, .upright = shaded});
        };
        // The image is darkened by the tint's share, and its silhouette adds that share back in the tint's colour.
        // Nothing can be added back under another mode, so there the two cross-fade.
        const bool adds = modeOf(blend) == BlendMode::Over;
        const Color own = adds ? tinted(look.color, {0, 0, 0, tint.a}) : look.color;
        draw(quadColor(own, adds ? alpha : std::min(alpha, 1.0) * (255 - tint.a) / 255, blend), false);
        draw(quadColor(tint, std::min(alpha, 1.0) * look.color.a / 255, adds ? Blend::Add : blend), true);
    }
    applyBlend(first, blend);
}

void Painter::paintOutline(const Subject& subject, const Transform& toPixels, double alpha, Blend blend) {
    ComponentFields look = subject.fields;
    const double width = std::min<double>(subject.highlight.outlineWidth, World::maxSide);
    const double opacity = std::min(alpha, 1.0) * look.color.a / 255;
    look.color = subject.highlight.outline;

    if (look.type == Type::Text) {
        if (!subject.textStyle) return;
        TextStyle style = *subject.textStyle;
        style.background = Color::transparent();
        style.shadow = Color::transparent();
        if (style.markup || style.outlineWidth > 0) { // copies would keep the spans' and the outline's own colours
            style.outline = {look.color.r, look.color.g, look.color.b};
            style.outlineWidth = std::max(style.outlineWidth, 0.0) + width;
            return paintLabel(look, subject.text, style, subject.at, subject.angle, toPixels, opacity, blend);
        }
        constexpr int copies = 8;
        for (int i = 0; i < copies; ++i) {
            const Point at = subject.at + trig::direction(2 * std::numbers::pi * i / copies) * (width * look.scale);
            paintLabel(look, subject.text, style, at, subject.angle, toPixels, opacity, blend);
        }
        return;
    }

    const auto shape = shapeOf(look, subject.at, subject.angle, toPixels);
    const Pixel rgba = quadColor(look.color, opacity, blend);
    if (!shape || rgba == 0) return;
    if (look.type == Type::Image && !isFitted(look.image)) {
        const double pixels = width * look.scale * trig::length(toPixels.xAxis);
        if (supports("an outline on an image"))
            images().paint(look.image, {}, *shape, rgba, view().pixelArt, {.outline = pixels});
        return;
    }

    // A stroke is centred on its edge, so the edge is moved out by half of it.
    const Point half =
        look.type == Type::Circle ? Point{1, 1} * halfLongerSide(look) : Point{look.width, look.height} * 0.5;
    const Brush brush{*shape * Transform::scaling(1 / half.x, 1 / half.y), look.color, opacity, blend, rgba};
    if (look.type == Type::Circle)
        play(command::Circle{{}, half.x + width / 2, width}, brush);
    else
        play(command::Box{Aabb::around({}, half).expanded(width / 2).rect(), width}, brush);
}

} // namespace limner
