#include "tile_painter.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// When zoomed far out there are more cells in view than pixels. One cell is then drawn for each square of cells, which
/// bounds a frame's cost. Returns the side of that square, which is odd.
int strideFor(const Aabb& corners, const CellGeometry& geometry, double zoom, double pixels) {
    const Point size = Point{corners.right - corners.left, corners.bottom - corners.top} + geometry.size();
    const double most = std::max(65536.0, zoom >= 1 ? 4 * pixels : pixels / 8);
    return static_cast<int>(std::min(std::ceil(std::sqrt(size.x * size.y / geometry.cellArea() / most)), 1e6)) | 1;
}

} // namespace

Aabb viewOf(const Transform& toPixels, const QuadWriter& writer) {
    return Aabb::of(boxTransform(toPixels.inverse(), {-1, -1, writer.width() + 2.0, writer.height() + 2.0}));
}

TilePainter::PreparedTile TilePainter::prepare(const TileKind& look, const Transform& shape, const Brush& brush) {
    PreparedTile tile{0,
                      look.look == Type::Circle ? PreparedTile::Method::Ellipse : PreparedTile::Method::Box,
                      brush.rgba(look.color),
                      shape,
                      {},
                      {}};
    if (look.look != Type::Image) {
        if (isQuarterTurned(shape)) std::swap(tile.shape.xAxis, tile.shape.yAxis);
    } else if (const auto drawn = images_.place(look.image, {}, shape)) {
        tile.shape = drawn->shape;
        tile.texels = drawn->texels;
        tile.copy = QuadWriter::Copy(drawn->texels);
        const Point texels{1.0 * tile.texels.rect.width, 1.0 * tile.texels.rect.height};
        const bool exact = isUpright(tile.shape) && trig::length(halfSizeOf(tile.shape) * 2 - texels) < 1e-9;
        tile.method = exact ? PreparedTile::Method::Copy : PreparedTile::Method::Stretch;
        if (tile.texels.rect.empty()) tile.method = PreparedTile::Method::Nothing;
    } else {
        tile.rgba = ImagePainter::placeholderColor;
    }
    if (tile.rgba == 0) tile.method = PreparedTile::Method::Nothing;
    tile.halfSize = halfSizeOf(tile.shape);
    return tile;
}

inline void TilePainter::paint(const PreparedTile& tile, Point corner, bool nearest) {
    const Transform shape{tile.shape.xAxis, tile.shape.yAxis, tile.shape.origin + corner};
    if (!writer_.inView(shape.origin, tile.halfSize)) return;
    switch (tile.method) {
    case PreparedTile::Method::Nothing: break;
    case PreparedTile::Method::Copy:
        writer_.copy(shape.origin, tile.copy, tile.rgba, shape.xAxis.x < 0, shape.yAxis.y < 0);
        break;
    case PreparedTile::Method::Stretch: writer_.stretch(shape, tile.texels, tile.rgba, nearest); break;
    case PreparedTile::Method::Box: writer_.box(shape, tile.rgba); break;
    case PreparedTile::Method::Ellipse: writer_.ellipse(shape, 0, tile.rgba); break;
    }
}

void TilePainter::paintCells(const TileStore& store, const TileStore::Layer& layer, const Brush& brush) {
    const CellGeometry& geometry = store.geometry();
    const Aabb corners = TileStore::cornerArea(layer, viewOf(brush.toPixels, writer_)) &
                         Aabb::of(geometry.boxOf(layer.area)).expanded(linearSlop);
    if (corners.empty()) return;
    const double zoom = trig::length(brush.toPixels.xAxis);
    const int stride = strideFor(corners, geometry, zoom, 1.0 * writer_.width() * writer_.height());
    const Transform toPixels = brush.toPixels * Transform::translation(layer.offset);

    const auto prepareId = [&](TileId id) {
        const TileStore::Kind& kind = *store.kind(id);
        const Point size = kind.shownSize;
        Transform shape = Transform{toPixels.xAxis, toPixels.yAxis, {}} *
                          boxTransform(store.placement(kind, id), {0, 0, size.x, size.y});
        // A rotated view antialiases the tiles' edges, so they must overlap or the background would show between them.
        const Point overlap = isUpright(toPixels) ? Point{} : Point{1 / (size.x * zoom), 1 / (size.y * zoom)};
        shape.xAxis = shape.xAxis * (stride + overlap.x);
        shape.yAxis = shape.yAxis * (stride + overlap.y);
        return prepare(store.frameOf(id, brush.ms), shape, brush);
    };

    ++pass_;
    TileGrid::Reader cell(layer.skin ? *layer.skin : layer.cells);
    const Point margin = geometry.size() * (stride - 1);
    const Aabb widened = corners.swept(margin) | corners.swept(-margin);
    geometry.forCellsInOrder(widened, stride, [&](int tx, int ty) {
        const TileId id = cell(tx, ty);
        if (id == 0) return;
        PreparedTile& tile = prepared_[(id + (id >> 28) * 389) % prepared_.size()];
        if (const std::uint64_t key = pass_ << 32 | id; tile.key != key) [[unlikely]] {
            tile = prepareId(id);
            tile.key = key;
        }
        paint(tile, toPixels(geometry.corner(tx, ty)), brush.nearest);
    });
}

void TilePainter::paintShape(const TileKind& look, const Transform& shape, Point size, Brush brush, double alpha) {
    brush.alpha *= alpha;
    if (look.look == Type::Image && isFitted(look.image))
        images_.paintFitted(look.image, size, brush.toPixels * shape, brush.rgba(look.color), brush.nearest, {});
    else
        paint(prepare(look, brush.toPixels * shape, brush), {}, brush.nearest);
}

void TilePainter::paintLooseTiles(const TileStore& store, const TileStore::Layer& layer, const Brush& brush) {
    if (!layer.loose) return;
    layer.loose->findIn(viewOf(brush.toPixels, writer_) + -layer.offset, looseInView_);
    for (const std::uint32_t index : looseInView_) {
        const auto& [id, alpha, box] = layer.loose->all()[index];
        if (!store.kind(id)) continue;
        const Transform flips = Transform::scaling((id & tileFlipX) != 0 ? -1 : 1, (id & tileFlipY) != 0 ? -1 : 1);
        paintShape(store.frameOf(id, brush.ms), boxTransform(Transform::translation(layer.offset), box) * flips,
                   {box.width, box.height}, brush, alpha);
    }
}

void TilePainter::paintObject(const TileStore& store, const MapObject& object, const Brush& brush) {
    const TileStore::Kind* kind = store.kind(object.tile);
    if (!kind || !(object.width > 0 && object.height > 0)) return;
    // Cull with a bound that holds at any angle, to skip the trigonometry for what is out of view.
    const Point halfSize = halfSizeOf(brush.toPixels) * ((object.width + object.height) / 2 * overhangOf(kind->image));
    if (writer_.inView(brush.toPixels(object.box().center()), halfSize))
        paintShape(store.frameOf(object.tile, brush.ms), TileStore::shapeOf(object), {object.width, object.height},
                   brush, object.color.a / 255.0 * object.alpha);
}

} // namespace limner
