#include "hit_boxes.hpp"

#include "component_access.hpp"
#include "solid/component_pieces.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <array>

namespace limner {
namespace {

constexpr Color crashColor{80, 255, 120};
constexpr Color collideColor{255, 220, 60};
constexpr Color solidColor{255, 80, 110};
constexpr Color oneWayColor{70, 200, 255};
constexpr Color hiddenColor{170, 170, 170};

/// More would only be a wash of colour, and slow.
constexpr std::size_t mostOutlines = 20'000;

struct Pen {
    double width;
    std::optional<Color> color{}; ///< Overrides each shape's colour.
};

void outline(Canvas& canvas, const ConvexPiece& piece, const Pen& pen) {
    const Color color = pen.color.value_or(piece.oneWay ? oneWayColor : solidColor);
    if (piece.slanted) return canvas.strokePolygon(piece.corners, color, pen.width);
    const Rect box = piece.box.rect();
    canvas.strokeRect(box.x, box.y, box.width, box.height, color, pen.width);
}

void outline(Canvas& canvas, const Component& c, const Pen& pen) {
    const Shape shape = shapeOf(c);
    if (c.solid != Solid::No && !shape.radius)
        return forPiecesOf(c, c.solid, [&](const ConvexPiece& piece) { outline(canvas, piece, pen); });

    Color color = c.hidden ? hiddenColor : crashColor;
    if (c.collide != Collide::No) color = collideColor;
    if (c.solid != Solid::No) color = solidColor;
    color = pen.color.value_or(color);
    const auto [x, y] = shape.box.center();
    if (shape.radius) return canvas.strokeCircle(x, y, *shape.radius, color, pen.width);
    canvas.translate(x, y);
    canvas.rotate(shape.angle);
    canvas.strokeRect(-shape.box.width / 2, -shape.box.height / 2, shape.box.width, shape.box.height, color, pen.width);
}

void outlineMaps(Canvas& canvas, const World& world, const Camera& camera, const Aabb& view, const Pen& pen) {
    std::vector<Obstacle> solids;
    world.internals().planes.forEach<TileMap>(world.internals().stack.baseNumber(), [&](TileMap& map) {
        if (!camera.draws(map.layer)) return;
        map.internals().addWalls(view, map, solids);
        const Rect area = view.rect();
        if (area.width / map.tileWidth() * area.height / map.tileHeight() <= mostOutlines)
            map.internals().addSolidTiles(view, map, solids);
    });
    for (std::size_t i = 0; i < std::min(solids.size(), mostOutlines); ++i) outline(canvas, solids[i].piece, pen);
}

/// Outlines what one camera shows of the world.
void outlineView(Canvas& canvas, const World& world, const Camera& camera, double behind, const Pen& pen) {
    WorldState& state = world.internals();
    const Aabb view = Aabb::of(camera.view()).expanded(32);
    const Pen zoomed{pen.width / camera.zoom(), pen.color};
    // Where it can, the painter applies the main camera, which Limn's dialect may have pinned.
    canvas.fixed = camera.viewport || &camera != &world.camera;
    canvas.clip = camera.viewport ? std::optional(camera.screen()) : std::nullopt;
    const Transform toCanvas = canvas.fixed ? camera.transform(1 - behind) : Transform();
    canvas.transform = toCanvas;
    outlineMaps(canvas, world, camera, view, zoomed);

    std::size_t count = 0;
    const auto visit = [&](const Component& c, double lag) {
        if (c.type == Type::Text || ComponentAccess::isFixed(c) || !aabbOf(c).touches(view) || ++count > mostOutlines)
            return;
        canvas.transform = toCanvas * Transform::translation(ComponentAccess::lastMove(c) * -lag);
        outline(canvas, c, zoomed);
    };
    if (const StaticScene* statics = state.findStatic(world.fake.scene); statics && camera.draws(world.fake.layer)) {
        statics->forTouching(view, [&](std::uint32_t slot) {
            if (const Component& c = *statics->scene.slots()[slot]; c.solid != Solid::No) visit(c, 0);
        });
    }
    const Scene* base = state.stack.shown(0).stepped.scene;
    if (!base) return;
    for (const Component* c : base->slots())
        if (c && camera.draws(c->layer)) visit(*c, behind);
}

void outlineFixed(Canvas& canvas, const World& world, const Pen& pen) {
    const Scene* scene = world.internals().stack.shown(0).stepped.scene;
    canvas.fixed = true;
    canvas.clip.reset();
    if (!scene) return;
    std::size_t count = 0;
    for (const Component* c : scene->slots()) {
        if (!c || c->type == Type::Text || !ComponentAccess::isFixed(*c) || ++count > mostOutlines) continue;
        canvas.transform = Transform::translation({-world.camera.x, -world.camera.y});
        outline(canvas, *c, pen);
    }
}

} // namespace

void drawHitBoxes(Canvas& canvas, const World& world, double behind, double pixel) {
    // A dark border keeps an outline visible on art of the same colour. The borders are drawn first, so none covers an
    // outline.
    const std::array pens{Pen{4 * pixel, Color(0, 0, 0)}, Pen{2 * pixel}};
    for (const Camera* camera : world.internals().cameras)
        for (const Pen& pen : pens) outlineView(canvas, world, *camera, behind, pen);
    for (const Pen& pen : pens) outlineFixed(canvas, world, pen);
}

} // namespace limner
