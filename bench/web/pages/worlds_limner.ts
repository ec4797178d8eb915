import type * as Engine from "../../../js/entry/engine";
import { BODY, heroShift, offerCrowd, offerPaths, scene, SPEED, type Spot, TILE } from "../worlds/scenes";

const { findPath, move, TileMap, World }: typeof Engine = await import(
    new URL("limner-engine.mjs", location.href).href
);

/** Kept, so that the garbage collector leaves it. */
let map: Engine.TileMap | undefined;

function worldOf(rows: number[][]): Engine.World {
    const world = new World();
    map = new TileMap(world, { tileWidth: TILE, tileHeight: TILE }, ["gray"], rows);
    map.setSolid(1);
    return world;
}

if (scene === "rooms" || scene === "rubble") {
    offerPaths((rows) => {
        const world = worldOf(rows);
        const middleOf = ({ x, y }: Spot): Spot => ({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE });
        return (from, to) =>
            findPath(world, middleOf(from), middleOf(to), { width: TILE, height: TILE }).points.map(({ x, y }) => ({
                x: x / TILE,
                y: y / TILE,
            }));
    });
} else {
    offerCrowd(async ({ rows, starts }) => {
        const world = worldOf(rows);
        const things = starts.map(({ x, y }) => world.spawn(BODY, BODY, "red", x, y));
        const [hero, ...chasers] = things;
        if (scene === "chasers") chasers.forEach((chaser) => move.chase(chaser, hero, SPEED));
        else
            things.forEach((body, i) =>
                Object.assign(body, starts[i], { solid: "block", collide: "bounce", bounce: 1 }),
            );
        return { things, tick: (n) => world.step(() => scene === "chasers" && (hero.x = starts[0].x + heroShift(n))) };
    });
}
