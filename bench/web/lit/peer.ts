// What the peers share of the lit scene: its pictures, the light's falloff, and the passes on WebGL.
//
// The layers are tried in two ways: as the "tiles" in view, and with the "back" one baked into one image.
import { offerGame } from "../game/player";
import { loadBitmap } from "../scenes/plain";
import { query } from "../scenes/stage";
// prettier-ignore
import {
    clock, columns, cornerOf, height, layers, pictureOfSprite, rows, scroll, side, sprites, step, width,
} from "./dungeon";

export function blank(width: number, height: number, alpha = true): OffscreenCanvasRenderingContext2D {
    return new OffscreenCanvas(width, height).getContext("2d", { alpha }) as OffscreenCanvasRenderingContext2D;
}

export const art = await loadBitmap("dungeon.png");

function bakeFloor(): Promise<ImageBitmap> {
    const context = blank(side * columns, side * rows, false);
    layers[0].forEach((cells, row) =>
        cells.forEach((cell, column) =>
            context.drawImage(art, ...cornerOf(cell - 1), side, side, side * column, side * row, side, side),
        ),
    );
    return createImageBitmap(context.canvas);
}

export const bakedFloor = query.get("variant") === "back" ? await bakeFloor() : undefined;

export type Draw = (picture: number, x: number, y: number) => void;

function drawLayer(layer: number, draw: Draw): void {
    const left = scroll(layer);
    for (let row = 0; row < rows; ++row) {
        const cells = layers[layer][row];
        for (let column = left >> 5; side * column - left < width; ++column)
            if (cells[column]) draw(cells[column] - 1, side * column - left, side * row);
    }
}

function drawSprites(draw: Draw): void {
    sprites.forEach(({ x, y }, i) => draw(pictureOfSprite(i), Math.round(x), Math.round(y)));
}

/** From the back, and over the baked floor if there is one. An opaque batch needs no blending. */
export const batches = [
    ...[0, 1, 2].map((layer) => ({ isOpaque: layer !== 1, fill: (draw: Draw) => drawLayer(layer, draw) })),
    { isOpaque: false, fill: drawSprites },
].slice(bakedFloor ? 1 : 0);

/** An opaque picture of a light of that colour, which is black at its edges. */
export function falloffOf(rgb: number, half: number): Promise<ImageBitmap> {
    const image = new ImageData(2 * half, 2 * half);
    for (let at = 0; at < image.data.length / 4; ++at) {
        const [x, y] = [at % image.width, Math.floor(at / image.width)];
        const squared = Math.min((Math.hypot(x + 0.5 - half, y + 0.5 - half) / half) ** 2, 1);
        const level = (1 - squared) ** 2 / (1 + squared);
        image.data.set([level * (rgb >> 16), level * ((rgb >> 8) & 255), level * (rgb & 255), 255], 4 * at);
    }
    return createImageBitmap(image);
}

/** The light map and the bloom's core are so many times smaller than the screen. */
export const shrink = 4;

export interface Pass {
    name: string;
    /** Its function in passes.glsl. */
    call: string;
    width: number;
    height: number;
    /** "scene", "light" or earlier passes, for the samplers in order. */
    sources: string[];
    blurBy: [number, number, number];
}

function pass(name: string, call: string, smaller: number, sources: string[], [x, y, gain] = [0, 0, 0]): Pass {
    const size = { width: width / smaller, height: height / smaller };
    return { name, call, ...size, sources, blurBy: [x / size.width, y / size.height, gain] };
}

export const samplers = ["first", "second", "third"];
/** The last is drawn on the screen. */
export const passes = [
    pass("bright", "bright", shrink, ["scene", "light"]),
    pass("coreAcross", "blur", shrink, ["bright"], [1, 0, 2.5]),
    pass("core", "blur", shrink, ["coreAcross"], [0, 1, 1]),
    pass("haloAcross", "blur", 4 * shrink, ["core"], [1, 0, 1]),
    pass("halo", "blur", 4 * shrink, ["haloAcross"], [0, 1, 1]),
    pass("glow", "glow", shrink, ["core", "halo"]),
    pass("frame", "compose", 1, ["scene", "light", "glow"]),
];

const functions = await (await fetch("passes.glsl")).text();

export const fragmentOf = ({ call }: Pass, varying: string): string => `precision mediump float;
${functions}
varying vec2 ${varying};
void main() { gl_FragColor = vec4(${call}(${varying}), 1.0); }`;

/** Call when the engine is ready to `render` a frame. */
export function playAsPeer(render: () => void): void {
    offerGame(Object.assign(clock, { hits: 0, skip: step, frame: () => (step(), render()) }));
}
