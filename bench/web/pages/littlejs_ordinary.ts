// As littlejs_sprites.ts, with tiles of one sheet.
import * as little from "littlejsengine";
import { nothing, setUpLittle } from "../scenes/littlejs";
import { background, height, width } from "../scenes/orbs";
import { type Ordinary, ordinary, parts, sheetFile, stepOrdinary } from "../scenes/ordinary";
import { loadBitmap } from "../scenes/plain";
import { countTick, offer } from "../scenes/stage";

setUpLittle(width, height, false);
little.setCanvasClearColor(new little.Color().setHex(background));
const image = await loadBitmap(sheetFile);

let sprites: Ordinary[] = [];
let tiles: little.TileInfo[];
const centre = little.vec2();

function start(): void {
    const texture = new little.TextureInfo(image);
    tiles = parts.map(
        ({ x, y, width, height }) => new little.TileInfo(little.vec2(x, y), little.vec2(width, height), texture),
    );
    offer({ populate: (orbs) => (sprites = orbs.map(ordinary)) });
}

function update(): void {
    countTick();
    for (const sprite of sprites) stepOrdinary(sprite);
}

function render(): void {
    for (const { x, y, part } of sprites) {
        const { size } = tiles[part];
        little.drawTile(centre.set(Math.round(x) + size.x / 2, -Math.round(y) - size.y / 2), size, tiles[part]);
    }
}

await little.engineInit(start, update, nothing, render, nothing);
