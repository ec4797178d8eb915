// As littlejs_sprites.ts, with an angle and a size for each.
import * as little from "littlejsengine";
import { nothing, setUpLittle, wholeTile } from "../scenes/littlejs";
import { background, height, side, type Spinner, spinning, stepSpinner, width } from "../scenes/orbs";
import { loadBitmap } from "../scenes/plain";
import { countTick, offer } from "../scenes/stage";

setUpLittle(width, height, true);
little.setCanvasClearColor(new little.Color().setHex(background));
const image = await loadBitmap("orb.png");

let orbs: Spinner[] = [];
let picture: little.TileInfo;
const size = little.vec2();
const centre = little.vec2();

function start(): void {
    picture = wholeTile(image);
    offer({ populate: (fresh) => (orbs = fresh.map(spinning)) });
}

function update(): void {
    countTick();
    for (const orb of orbs) stepSpinner(orb);
}

function render(): void {
    for (const { x, y, angle, scale } of orbs) {
        centre.set(x + side / 2, -y - side / 2);
        little.drawTile(centre, size.set(side * scale, side * scale), picture, undefined, angle);
    }
}

await little.engineInit(start, update, nothing, render, nothing);
