// A frame of the whole game as a peer draws it: a list of parts of one atlas, on whole pixels.
//
// The labels are a bitmap font in that atlas, as each peer advises for text that changes. The tile layers are tried in
// three ways: as the "tiles" in view, each "baked" into one image, and with only the "back" one baked.
import { loadImage } from "../scenes/plain";
import { query } from "../scenes/stage";
import { offerGame } from "./player";
// prettier-ignore
import {
    bulletCount, bulletSquare, columns, enemyCount, font, height, labelCount, loadFont, rows, scrollSpeeds,
    sparkSquares, sparkTicks, type Square, width,
} from "./rules";
import { Simulation, sparksInTick } from "./simulation";

const game = new Simulation();
const art = await loadImage("art.png");
await loadFont();

function blank(width: number, height: number, alpha = true): OffscreenCanvasRenderingContext2D {
    return new OffscreenCanvas(width, height).getContext("2d", { alpha }) as OffscreenCanvasRenderingContext2D;
}

/** The digits go in a row beneath the art, each in a square with room round it. */
const digit = { side: 24, left: 2, baseline: 20 };
const sheet = blank(256, 256);
sheet.drawImage(art, 0, 0);
sheet.font = `${font.size}px ${font.family}`;
sheet.fillStyle = "white";
const digits = [..."0123456789"];
digits.forEach((text, i) => sheet.fillText(text, i * digit.side + digit.left, art.height + digit.baseline));
const advances = digits.map((text) => sheet.measureText(text).width);

export const atlas = await createImageBitmap(sheet.canvas);
/** The art's squares of 32 pixels, row by row, and then the small ones. */
export const parts: Square[] = Array.from({ length: 56 }, (_, i) => [32 * (i % 8), 32 * (i >> 3), 32]);
const bulletPart = parts.push(bulletSquare) - 1;
const firstSpark = parts.push(...sparkSquares) - sparkSquares.length;
const firstDigit = parts.push(...digits.map((_, i): Square => [i * digit.side, art.height, digit.side])) - 10;

function bake(cells: Uint8Array, layer: number): Promise<ImageBitmap> {
    const context = blank(32 * columns, 32 * rows, layer > 0);
    cells.forEach((cell, at) => {
        if (cell === 0) return;
        const [x, y] = parts[cell - 1];
        context.drawImage(art, x, y, 32, 32, 32 * (at % columns), 32 * Math.floor(at / columns), 32, 32);
    });
    return createImageBitmap(context.canvas);
}

const bakedLayers = { tiles: 0, back: 1, baked: 3 }[query.get("variant") as "tiles" | "back" | "baked"];
/** Those layers as images, from the back. They are wide enough for the longest timing. */
export const baked = await Promise.all(game.layers.slice(0, bakedLayers).map(bake));
export const bakedX = (layer: number): number => -game.tick * scrollSpeeds[layer];

export type Draw = (part: number, x: number, y: number, alpha: number) => void;

function drawTiles(draw: Draw): void {
    game.layers.forEach((cells, layer) => {
        if (layer < baked.length) return;
        const scroll = game.tick * scrollSpeeds[layer];
        for (let row = 0; row < rows; ++row) {
            for (let column = scroll >> 5; 32 * column - scroll < width; ++column) {
                const cell = cells[row * columns + (column % columns)];
                if (cell) draw(cell - 1, 32 * column - scroll, 32 * row, 1);
            }
        }
    });
}

function drawSparks(draw: Draw): void {
    const { sparks, sparkKinds, tick } = game;
    for (let age = Math.min(sparkTicks, tick); age > 0; --age) {
        const first = game.firstSparkOf(tick - age + 1);
        for (let i = first; i < first + sparksInTick; ++i) {
            const x = Math.round(sparks.x[i]);
            const y = Math.round(sparks.y[i]);
            if (x > -6 && x < width && y > -6 && y < height) draw(firstSpark + sparkKinds[i], x, y, 1 - age / 64);
        }
    }
}

function drawLabels(draw: Draw): void {
    const { x, y, speedX, speedY } = game.enemies;
    for (let i = 0; i < labelCount; ++i) {
        // It was placed before its enemy moved.
        let pen = Math.floor(x[i] - speedX[i]) - digit.left;
        const top = Math.floor(y[i] - speedY[i]) - 4 - digit.baseline;
        const text = String(game.hits + game.tick * (i + 1));
        for (let at = 0; at < text.length; ++at) {
            const value = text.charCodeAt(at) - 48;
            draw(firstDigit + value, Math.round(pen), top, 1);
            pen += advances[value];
        }
    }
}

/** From the back, and over the baked layers if there are any. */
export function drawParts(draw: Draw): void {
    const { enemies, bullets, tick } = game;
    drawTiles(draw);
    for (let i = 0; i < enemyCount; ++i) {
        const frame = (((tick - 1) >> 3) + (i >> 2)) & 3;
        draw(8 * (3 + (i & 3)) + frame, Math.round(enemies.x[i]), Math.round(enemies.y[i]), 1);
    }
    for (let i = 0; i < bulletCount; ++i) draw(bulletPart, Math.round(bullets.x[i]), Math.round(bullets.y[i]), 1);
    drawSparks(draw);
    drawLabels(draw);
}

/** Call when the engine is ready to `render` a frame. */
export function playAsPeer(render: () => void): void {
    offerGame(Object.assign(game, { skip: game.step, frame: () => (game.step(), render()) }));
}
