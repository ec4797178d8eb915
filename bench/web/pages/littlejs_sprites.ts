// drawTile over a bare array, which spares LittleJS the physics and the sorting of its EngineObjects.
import * as little from "littlejsengine";
import { background, height, type Orb, side, step, width } from "../scenes/orbs";
import { countTick, offer, query } from "../scenes/stage";

little.setGLEnable(query.get("renderer") === "webgl");
little.glSetAntialias(false);
little.setTilesPixelated(true);
little.setCanvasFixedSize(little.vec2(width, height));
little.setCanvasClearColor(new little.Color().setHex(background));
// A unit of the world is a pixel, and its y runs upwards.
little.setCameraScale(1);
little.setCameraPos(little.vec2(width / 2, -height / 2));

let orbs: Orb[] = [];
let picture: little.TileInfo;
const size = little.vec2(side);
const centre = little.vec2();

function start(): void {
    picture = little.tile(0, side, 0, 0, 0);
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

const nothing = (): void => {};
await little.engineInit(start, update, nothing, render, nothing, ["orb.png"]);
