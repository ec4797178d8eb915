// The built-in effects, as an EffectPainter makes them from filters and quads.

#include "effect_painter.hpp"
#include "saturated.hpp"
#include "shader_state.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>
#include <limner/world.hpp>

#include <algorithm>
#include <numbers>

namespace limner {
namespace {

/// A wider blur is made at a lower resolution, so the cost does not grow with the radius.
constexpr double maxSigma = load::Blur::maxRadius / 3.0;

/// A place or a length that a float holds to a fraction of a pixel.
float coordinate(double value) {
    return static_cast<float>(limited(value, -Quad::maxCoordinate, Quad::maxCoordinate));
}

double blurRadius(double radius) {
    if (radius > Effects::maxBlur) report("a blur or a bloom has a radius past the limit of 256 pixels. Using 256");
    return limited(radius, 0, Effects::maxBlur);
}

bool differs(double value, double usual) {
    return std::abs(value - usual) > 0; // NaN does not
}

bool distorts(const Effects& e) {
    return differs(e.wave, 0) || differs(e.ripple, 0);
}

bool grades(const Effects& e) {
    return differs(e.brightness, 1) || differs(e.contrast, 1) || differs(e.saturation, 1) || differs(e.hue, 0) ||
           e.tint != Color::white();
}

bool hasBuiltIn(const Effects& e) {
    return distorts(e) || e.pixelate > 0 || e.blur > 0 || e.bloom > 0 || grades(e) || e.vignette > 0 || e.crt > 0;
}

bool hasSource(const Shader& shader) {
    return shader && shader.internals()->source;
}

load::ColorMatrix gradingOf(const Effects& e, RenderTarget source) {
    constexpr std::array luma{0.213, 0.715, 0.072};
    const auto factor = [](double value) { return std::isnan(value) ? 1 : limited(value, 0, 100); };
    const double saturation = factor(e.saturation);
    const double contrast = factor(e.contrast);
    const Point turn = trig::direction(std::isfinite(e.hue) ? e.hue * (std::numbers::pi / 180) : 0);
    const std::array tint{e.tint.r / 255.0, e.tint.g / 255.0, e.tint.b / 255.0};

    // A quarter turn of hue about the grey axis. Each column then loses its luma, so that brightness is kept.
    const auto quarterTurn = [](int row, int column) {
        return row == column ? 0 : ((row + 2) % 3 == column ? 1 : -1) / std::numbers::sqrt3;
    };
    load::ColorMatrix matrix{source};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            double turned = quarterTurn(row, column);
            for (int i = 0; i < 3; ++i) turned -= luma[i] * quarterTurn(i, column);
            const double chroma = ((row == column ? 1 : 0) - luma[column]) * turn.x + turned * turn.y;
            matrix.rows[row][column] =
                static_cast<float>((luma[column] + chroma * saturation) * factor(e.brightness) * contrast * tint[row]);
        }
        matrix.rows[row][3] = static_cast<float>((1 - contrast) / 2 * tint[row]);
    }
    return matrix;
}

/// Black that thickens towards the corners.
Image makeVignette() {
    constexpr int side = 96;
    Bitmap bitmap(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double out = trig::length({(2.0 * x + 1) / side - 1, (2.0 * y + 1) / side - 1});
            const double t = limited((out - 0.45) / (std::numbers::sqrt2 - 0.45), 0, 1);
            bitmap.row(y)[x] = static_cast<Pixel>(std::lround(255 * t * t * (3 - 2 * t))) << 24;
        }
    }
    return imageOfBitmap(std::move(bitmap));
}

} // namespace

bool EffectPainter::isActive(const Effects& e, bool runsShaders) {
    const bool shades = runsShaders ? hasSource(e.shader) : e.shader && hasBuiltIn(e.shader.internals()->fallback);
    return hasBuiltIn(e) || shades || e.mask || e.alpha < 1;
}

double EffectPainter::spreadOf(const Effects& e) {
    // A bloom's halo is four times as wide as its core, and a Gaussian ends at about three radii.
    return limited(std::abs(e.wave) + std::abs(e.ripple), 0, World::maxSide) + limited(e.pixelate, 0, World::maxSide) +
           3 * blurRadius(e.blur) + (e.bloom > 0 ? 12 * blurRadius(e.bloomRadius) : 0);
}

void EffectPainter::applyEach(const Effects& effects) {
    const auto applyBeforeShader = [this](const Effects& e) {
        if (distorts(e)) distort(e);
        if (e.pixelate > 0) pixelate(limited(e.pixelate * context_->scale, 0, World::maxSide));
        if (e.blur > 0) blur(blurRadius(e.blur) * context_->scale);
        if (e.bloom > 0) bloom(e);
        if (grades(e)) grade(e);
    };
    const auto applyAfterShader = [this](const Effects& e) {
        if (e.vignette > 0 || e.crt > 0) vignette(std::max(limited(e.vignette, 0, 1), limited(e.crt, 0, 1) / 2));
        if (e.crt > 0) curveGlass(limited(e.crt, 0, 1));
    };
    applyBeforeShader(effects);
    if (context_->runsShaders && hasSource(effects.shader)) {
        shade(effects.shader);
    } else if (!context_->runsShaders && effects.shader) {
        applyBeforeShader(effects.shader.internals()->fallback);
        applyAfterShader(effects.shader.internals()->fallback);
    }
    applyAfterShader(effects);
}

void EffectPainter::distort(const Effects& e) {
    const Reduced source = flatten();
    const double scale = context_->scale;
    const double waveLength = limited(e.waveLength * scale, 1, Quad::maxCoordinate);
    const double phase = context_->time * e.waveSpeed - origin_.y / waveLength; // so that the waves stay in the world
    const Point center = context_->worldToPixels.direction(e.rippleCenter) + origin_;
    const load::Warp warp{.source = source.target,
                          .wave = differs(e.wave, 0) ? coordinate(e.wave * scale) : 0,
                          .waveFrequency = static_cast<float>(1 / waveLength),
                          .wavePhase = static_cast<float>(limited(phase - std::floor(phase), 0, 1)),
                          .ripple = differs(e.ripple, 0) ? coordinate(e.ripple * scale) : 0,
                          .rippleX = coordinate(center.x),
                          .rippleY = coordinate(center.y),
                          .rippleRadius = coordinate(e.rippleRadius * scale),
                          .rippleHalfWidth = std::max(coordinate(e.rippleWidth * scale / 2), 1.0F)};
    replaceWith(filtered(source, warp, size_, 1));
}

void EffectPainter::pixelate(double side) {
    if (side <= 1) return;
    // The blocks stay in the world, so they slide with the camera and do not shimmer.
    const auto start = [side](double origin) { return limited(origin - std::ceil(origin / side) * side, -side, 0); };
    const Point corner{start(origin_.x), start(origin_.y)};
    const auto blocks = [side](double length) { return static_cast<int>(std::ceil(length / side)); };

    Reduced source = flatten();
    while (side / source.scale >= 8) source = halved(source); // a block is then nearer the mean of what it covers
    const auto inSource = [&](double length) { return static_cast<float>(length / source.scale); };
    const load::Warp warp{source.target, inSource(side), inSource(corner.x), inSource(corner.y)};
    replaceWith(filtered(source, warp, {blocks(size_.width - corner.x), blocks(size_.height - corner.y)}, side), corner,
                true);
}

EffectPainter::Reduced EffectPainter::halved(const Reduced& source, std::uint8_t threshold) {
    return filtered(source, load::Halve{source.target, threshold},
                    {(source.size.width + 1) / 2, (source.size.height + 1) / 2}, source.scale * 2);
}

EffectPainter::Reduced EffectPainter::blurred(Reduced source, double sigma, double gain) {
    while (sigma / source.scale > maxSigma) source = halved(source);
    const double spread = std::max(sigma / source.scale, 0.01);
    load::Blur blur{.source = source.target, .radius = static_cast<int>(std::ceil(3 * spread))};
    const auto weightAt = [spread](int offset) { return std::exp(-offset * offset / (2 * spread * spread)); };
    double total = 0;
    for (int offset = -blur.radius; offset <= blur.radius; ++offset) total += weightAt(offset);
    for (int offset = 0; offset <= blur.radius; ++offset)
        blur.weights[offset] = static_cast<float>(weightAt(offset) / total);

    // The gain comes first, so that the rounding after it is not magnified.
    blur.gain = static_cast<float>(gain);
    source = filtered(source, blur, source.size, source.scale);
    blur.source = source.target;
    blur.vertical = true;
    blur.gain = 1;
    return filtered(source, blur, source.size, source.scale);
}

void EffectPainter::blur(double radius) {
    replaceWith(blurred(flatten(), radius, 1));
}

void EffectPainter::bloom(const Effects& e) {
    const double threshold = limited(e.bloomThreshold, 0, 0.95);
    const double sigma = blurRadius(e.bloomRadius) * context_->scale;
    const double gain = std::min(limited(e.bloom, 0, 4) / (1 - threshold), 15.0);
    const Reduced core =
        blurred(halved(flatten(), static_cast<std::uint8_t>(std::lround(threshold * 255))), sigma, gain);
    constexpr Pixel additive = 0x00ffffff;
    pieces_.push_back(pieceOf(core));
    pieces_.back().color = additive;

    // A wider and fainter halo is added to the core while that is still small.
    Reduced halo = blurred(core, 4 * sigma, 1);
    halo.scale /= core.scale;
    Piece wide = pieceOf(halo);
    wide.color = faded(additive, 192);
    passes_.open(core.target);
    emit(wide, {});
    passes_.release(halo.target);
}

void EffectPainter::grade(const Effects& e) {
    const Reduced source = flatten();
    replaceWith(filtered(source, gradingOf(e, source.target), size_, 1));
}

void EffectPainter::vignette(double amount) {
    if (!vignette_) vignette_ = makeVignette();
    const Rect all{0, 0, 1.0 * size_.width, 1.0 * size_.height};
    const auto placed = images_.place(vignette_, {}, boxTransform({}, all));
    if (!placed || placed->texels.rect.empty()) return;
    // On an opaque picture, black laid over it is the same as multiplying, and cheaper.
    pieces_.push_back({placed->texels, all, quadColor(Color::white(), amount, Blend::Normal),
                       context_->opaque ? BlendMode::Over : BlendMode::Multiply});
}

void EffectPainter::curveGlass(double amount) {
    const Reduced source = flatten();
    const double lineSpacing = std::max(std::round(context_->scale), 3.0); // any closer, and they would alias
    const load::Warp warp{.source = source.target,
                          .curvature = static_cast<float>(0.06 * amount),
                          .lineDepth = static_cast<float>(0.4 * amount),
                          .lineFrequency = static_cast<float>(1 / lineSpacing)};
    replaceWith(filtered(source, warp, size_, 1));
}

} // namespace limner
