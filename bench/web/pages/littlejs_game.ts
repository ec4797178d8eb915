// drawTile for each thing. A baked layer is how LittleJS's own TileLayer draws.
import * as little from "littlejsengine";
import { atlas, baked, bakedX, drawParts, parts, playAsPeer } from "../game/peer";
import { height, width } from "../game/rules";
import { nothing, setUpLittle, wholeTile } from "../scenes/littlejs";

setUpLittle(width, height, false);
little.setEngineManualStep(true);

let tiles: little.TileInfo[];
let layers: little.TileInfo[];
const centre = little.vec2();
const color = new little.Color();

function start(): void {
    const texture = new little.TextureInfo(atlas);
    tiles = parts.map(([x, y, side]) => new little.TileInfo(little.vec2(x, y), little.vec2(side), texture));
    layers = baked.map(wholeTile);
}

function draw(tile: little.TileInfo, x: number, y: number, alpha: number): void {
    color.a = alpha;
    little.drawTile(centre.set(x + tile.size.x / 2, -y - tile.size.y / 2), tile.size, tile, color);
}
const drawPart = (part: number, x: number, y: number, alpha: number): void => draw(tiles[part], x, y, alpha);

function render(): void {
    layers.forEach((tile, layer) => draw(tile, bakedX(layer), 0, 1));
    drawParts(drawPart);
}

await little.engineInit(start, nothing, nothing, render, nothing);
playAsPeer(() => little.engineStep());
