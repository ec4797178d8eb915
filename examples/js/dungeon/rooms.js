// Turns the layouts in rooms.json into tiles, scenery and light. Each character is a cell:
//   # wall   B banner   t sconce   . floor   , bones   ; moss   % grate   ( ) carpet   I pillar   * brazier   o pot
// screens.js puts a door at D, and level.js places the rest:
//   + bars   L locked door   N keeper   k key   h gold heart   b bat   s skeleton   c cultist   K king
// A room's `waves` are the enemies that come later. They appear at the cells marked x.
import { Actor } from "./art.js";
import { embers, resetParticles } from "./effects.js";
import { isWall, placesOf, TILE } from "./layout.js";
import { display, LAYER, pots } from "./setup.js";

const { Image, TileKind, TileMap } = Limner;

/** `rooms` lie on a grid, by their `column` and `row`. `porch` is behind the title. */
export let rooms, porch;

export async function loadRooms() {
    ({ rooms, porch } = await display.loadJson("rooms.json"));
}

// The ids of tiles.png. Six plain floors come first. The tops of walls come last, one for each set of open sides.
const ID = { ",": 7, ";": 8, "%": 9, "+": 9, "(": 10, K: 10, ")": 11, upperWall: 12, lowerWall: 14, B: 16, top: 17 };
const PLAIN_FLOORS = [1, 2, 3, 6, 5, 1, 6, 3, 4, 1, 5];
const tiles = new Image("tiles.png");
const kinds = Array.from({ length: 32 }, (_, i) => {
    const image = tiles.region((i % 16) * TILE, Math.floor(i / 16) * TILE, TILE, TILE);
    return new TileKind(image, i + 1 >= ID.upperWall ? "block" : false);
});

/** The two cells above a floor show the wall's face, and other walls are seen from the top. */
const isTop = (room, x, y) => [0, 1, 2].every((down) => isWall(room, x, y + down));

function tileAt(room, x, y) {
    const scatter = (((x + 3) * (y + 7) * 7919 + x * 131) % 97) % 11;
    const worn = scatter === 3 ? 1 : 0;
    if (room.rows[y][x] in ID) return ID[room.rows[y][x]];
    if (!isWall(room, x, y)) return PLAIN_FLOORS[scatter];
    if (!isTop(room, x, y)) return (isWall(room, x, y + 1) ? ID.upperWall : ID.lowerWall) + worn;
    const open = (right, down) => (room.rows[y + down]?.[x + right] && !isTop(room, x + right, y + down) ? 1 : 0);
    return ID.top + open(0, -1) + 2 * open(1, 0) + 4 * open(0, 1) + 8 * open(-1, 0);
}

export function addSolid(name, at) {
    return Object.assign(display.spawn(new Actor(name, at)), { solid: "block" });
}

/** It fills the two rows under `at`. */
export const addDoor = (at) => addSolid("door", { x: at.x, y: at.y + TILE * 1.5 });

function addFire(sprite, lightAt, radius) {
    sprite.gotoFrame(display.random.integer(0, 3));
    Object.assign(display.addLight(lightAt, radius, "#ff9c4a"), { flicker: 0.25, alpha: 1.1 });
    embers(sprite.center.x, sprite.y - 4);
}

export function buildRoom(room) {
    const ids = room.rows.map((row, y) => [...row].map((_, x) => tileAt(room, x, y)));
    new TileMap(display, { tileWidth: TILE, tileHeight: TILE }, kinds, ids).layer = LAYER.floor;
    display.sortByY(LAYER.actors);
    Object.assign(display.lighting, { ambient: room.ambient, lastLayer: LAYER.actors, wallDepth: 56 });
    display.camera.effects.vignette = 0.35;
    resetParticles();

    for (const at of placesOf(room, "I")) addSolid("pillar", at);
    for (const at of placesOf(room, "o")) pots.add(addSolid("pot", at));
    for (const at of placesOf(room, "*"))
        addFire(Object.assign(addSolid("brazier", at), { castsShadows: false }), at, 95);
    for (const { x, y } of placesOf(room, "t")) {
        const sconce = Object.assign(display.spawn(new Actor("sconce", { x, y: y - 6 })), { layer: LAYER.glow });
        addFire(sconce, { x, y: y + 11 }, 80);
    }
}
