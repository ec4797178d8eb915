#include "tile_painter.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// Zoomed far out, there are more cells in view than pixels to show them. One cell then stands for a square of them,
/// so that a frame's cost has a bound. This is that square's side, which is odd.
int strideFor(const Extent& corners, const Lattice& lattice, double zoom, double pixels) {
    const Point size = Point{corners.right - corners.left, corners.bottom - corners.top} + lattice.size();
    const double most = std::max(65536.0, zoom >= 1 ? 4 * pixels : pixels / 8);
    return static_cast<int>(std::min(std::ceil(std::sqrt(size.x * size.y / lattice.cellArea() / most)), 1e6)) | 1;
}

} // namespace

Extent viewOf(const Transform& toPixels, const QuadWriter& writer) {
    return Extent::of(placed(toPixels.inverse(), {-1, -1, writer.width() + 2.0, writer.height() + 2.0}));
}

TilePainter::Stamp TilePainter::stampOf(const TileKind& look, const Transform& shape, const Brush& brush) {
    Stamp stamp{0, look.look == Type::Circle ? Stamp::Way::Ellipse : Stamp::Way::Box, brush.ink(look.color), shape, {},
                {}};
    if (look.look != Type::Image) {
        if (isQuarterTurned(shape)) std::swap(stamp.shape.xAxis, stamp.shape.yAxis);
    } else if (const auto drawn = images_.place(look.image, {}, shape)) {
        stamp.shape = drawn->shape;
        stamp.texels = drawn->texels;
        stamp.copy = QuadWriter::Copy(drawn->texels);
        const Point texels{1.0 * stamp.texels.rect.width, 1.0 * stamp.texels.rect.height};
        const bool exact = isUpright(stamp.shape) && trig::length(reachOf(stamp.shape) * 2 - texels) < 1e-9;
        stamp.way = exact ? Stamp::Way::Copy : Stamp::Way::Stretch;
        if (stamp.texels.rect.empty()) stamp.way = Stamp::Way::Nothing;
    } else {
        stamp.ink = ImagePainter::placeholderInk;
    }
    if (stamp.ink == 0) stamp.way = Stamp::Way::Nothing;
    stamp.reach = reachOf(stamp.shape);
    return stamp;
}

inline void TilePainter::paint(const Stamp& stamp, Point corner, bool nearest) {
    const Transform shape{stamp.shape.xAxis, stamp.shape.yAxis, stamp.shape.origin + corner};
    if (!writer_.inView(shape.origin, stamp.reach)) return;
    switch (stamp.way) {
    case Stamp::Way::Nothing: break;
    case Stamp::Way::Copy:
        writer_.copy(shape.origin, stamp.copy, stamp.ink, shape.xAxis.x < 0, shape.yAxis.y < 0);
        break;
    case Stamp::Way::Stretch: writer_.stretch(shape, stamp.texels, stamp.ink, nearest); break;
    case Stamp::Way::Box: writer_.box(shape, stamp.ink); break;
    case Stamp::Way::Ellipse: writer_.ellipse(shape, 0, stamp.ink); break;
    }
}

void TilePainter::paintCells(const TileStore& store, const TileStore::Layer& layer, const Brush& brush) {
    const Lattice& lattice = store.lattice();
    const Extent corners = TileStore::cornersReaching(layer, viewOf(brush.toPixels, writer_)) &
                           Extent::of(lattice.boxOf(layer.area)).grown(slack);
    if (corners.empty()) return;
    const double zoom = trig::length(brush.toPixels.xAxis);
    const int stride = strideFor(corners, lattice, zoom, 1.0 * writer_.width() * writer_.height());
    const Transform toPixels = brush.toPixels * Transform::translation(layer.offset);

    const auto stampFor = [&](TileId id) {
        const TileStore::Kind& kind = *store.kind(id);
        const Point size = kind.shownSize;
        Transform shape =
            Transform{toPixels.xAxis, toPixels.yAxis, {}} * placed(store.placement(kind, id), {0, 0, size.x, size.y});
        // A turned view gives tiles smooth edges, between which the background would show unless they overlap.
        const Point overlap = isUpright(toPixels) ? Point{} : Point{1 / (size.x * zoom), 1 / (size.y * zoom)};
        shape.xAxis = shape.xAxis * (stride + overlap.x);
        shape.yAxis = shape.yAxis * (stride + overlap.y);
        return stampOf(store.frameOf(id, brush.ms), shape, brush);
    };

    ++pass_;
    TileGrid::Reader cell(layer.cells);
    const Point margin = lattice.size() * (stride - 1);
    const Extent widened = corners.swept(margin) | corners.swept(-margin);
    lattice.forCellsInOrder(widened, stride, [&](int tx, int ty) {
        const TileId id = cell(tx, ty);
        if (id == 0) return;
        Stamp& stamp = stamps_[(id + (id >> 28) * 389) % stamps_.size()];
        if (const std::uint64_t key = pass_ << 32 | id; stamp.key != key) [[unlikely]] {
            stamp = stampFor(id);
            stamp.key = key;
        }
        paint(stamp, toPixels(lattice.corner(tx, ty)), brush.nearest);
    });
}

void TilePainter::paintObject(const TileStore& store, const MapObject& object, const Brush& brush) {
    const TileStore::Kind* kind = store.kind(object.tile);
    // A test that holds at any angle spares what is out of view its trigonometry.
    const Point reach = reachOf(brush.toPixels) * ((object.width + object.height) / 2);
    if (!kind || !(object.width > 0 && object.height > 0) ||
        !writer_.inView(brush.toPixels(object.box().center()), reach))
        return;
    Brush tinted = brush;
    tinted.alpha *= object.color.a / 255.0;
    paint(stampOf(store.frameOf(object.tile, brush.ms), brush.toPixels * TileStore::shapeOf(object), tinted), {},
          brush.nearest);
}

} // namespace limner
