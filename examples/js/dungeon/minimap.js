// The rooms that the hero has seen: a map with a pixel for each cell, on a layer that only its own camera draws.
import { COLUMNS, isWall, ROWS, TILE } from "./layout.js";
import { progress } from "./progress.js";
import { rooms } from "./rooms.js";
import { display, LAYER } from "./setup.js";

const { TileMap } = Limner;

const [SEEN, HERE] = [1, 2];
const ZOOM = 0.75;
const SIZE = { width: 3 * COLUMNS * ZOOM + 3, height: 3 * ROWS * ZOOM + 3 };

export class Minimap {
    constructor() {
        const map = new TileMap(display, { tileWidth: 1, tileHeight: 1 }, ["#4f4874", "#9a90c8"], [[]]);
        map.layer = LAYER.minimap;
        for (const number of progress.visited) {
            const room = rooms[number];
            for (let y = 0; y < ROWS; ++y) {
                for (let x = 0; x < COLUMNS; ++x) {
                    const id = number === progress.room ? HERE : SEEN;
                    if (!isWall(room, x, y)) map.add(id, room.column * COLUMNS + x, room.row * ROWS + y);
                }
            }
        }
        this.dot = Object.assign(display.spawn(3, 3, "#ff4d5e", 0, 0), { layer: LAYER.minimap });
        this.camera = display.addCamera({ x: 0, y: 0, ...SIZE });
        Object.assign(this.camera, {
            firstLayer: LAYER.minimap,
            background: "#120e1cf0",
            lit: false,
            zoom: ZOOM,
            x: -2,
            y: -2,
        });
    }

    update(hero) {
        const { column, row } = rooms[progress.room];
        this.dot.setCenter({ x: column * COLUMNS + hero.center.x / TILE, y: row * ROWS + hero.center.y / TILE });
        const margin = display.device === "touch" ? 34 : 5; // the pause button has the corner
        this.camera.viewport = { x: display.width - SIZE.width - margin, y: 5, ...SIZE };
    }
}
