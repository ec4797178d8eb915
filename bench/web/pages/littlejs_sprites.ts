// drawTile over a bare array, which spares LittleJS the physics and the sorting of its EngineObjects.
import * as little from "littlejsengine";
import { nothing, setUpLittle, wholeTile } from "../scenes/littlejs";
import { background, height, type Orb, side, step, width } from "../scenes/orbs";
import { loadBitmap } from "../scenes/plain";
import { countTick, offer } from "../scenes/stage";

setUpLittle(width, height, false);
little.setCanvasClearColor(new little.Color().setHex(background));
const image = await loadBitmap("orb.png");

let orbs: Orb[] = [];
let picture: little.TileInfo;
const size = little.vec2(side);
const centre = little.vec2();

function start(): void {
    picture = wholeTile(image);
    offer({ populate: (fresh) => (orbs = fresh) });
}

function update(): void {
    countTick();
    for (const orb of orbs) step(orb);
}

function render(): void {
    for (const { x, y } of orbs)
        little.drawTile(centre.set(Math.round(x) + side / 2, -Math.round(y) - side / 2), size, picture);
}

await little.engineInit(start, update, nothing, render, nothing);
