// What a page of the GPU benchmark offers, as `window.stage`. Import it before the engine, whose frames it takes over.
import { nextFrame, takeFrames } from "../scenes/frames";
import { query } from "../scenes/stage";
import { type SceneName, spark } from "./motion";

export const scene = query.get("scene") as SceneName;
export const count = Number(query.get("count"));
const draws = query.has("draws");
/** Each engine has its own random numbers, so particles that are to be compared take none. */
export const randomSpeed = draws ? 0 : spark.randomSpeed;

const frame = takeFrames(performance.now() + 60_000); // PixiJS ignores a time from before its start
const unmaskedRenderer = 0x9246;
let drawCalls = 0;
let uploadedBytes = 0;
let uploadMilliseconds = 0;
let ticks = 0;

/** Makes a context's or an extension's draw calls empty. */
function emptyDrawCalls(owner: object): void {
    for (const name in owner)
        if (/^(multiD|d)raw(Arrays|Elements|RangeElements)/.test(name)) Reflect.set(owner, name, () => ++drawCalls);
}

function countUploads(prototype: WebGLRenderingContext, name: "bufferData" | "bufferSubData", dataAt: number): void {
    const upload = prototype[name];
    prototype[name] = function (this: unknown, ...args: unknown[]): void {
        const { byteLength = 0, BYTES_PER_ELEMENT = 1 } = Object(args[dataAt]);
        uploadedBytes += args[4] ? Number(args[4]) * BYTES_PER_ELEMENT : byteLength;
        const start = performance.now();
        Reflect.apply(upload, this, args);
        uploadMilliseconds += performance.now() - start;
    };
}

for (const { prototype } of draws ? [] : [WebGLRenderingContext, WebGL2RenderingContext]) {
    emptyDrawCalls(prototype);
    countUploads(prototype, "bufferData", 1);
    countUploads(prototype, "bufferSubData", 2);
    const { getExtension, getParameter } = prototype;
    // An engine that knows it is emulated may divide its batches, as it would not on a GPU.
    prototype.getParameter = function (this: unknown, name: number) {
        return name === unmaskedRenderer ? "A GPU" : Reflect.apply(getParameter, this, [name]);
    };
    prototype.getExtension = function (this: unknown, name: string) {
        const extension = Reflect.apply(getExtension, this, [name]);
        if (extension) emptyDrawCalls(extension);
        return extension;
    };
}

/** Each is a mean over the frames. */
export interface FrameCost {
    milliseconds: number;
    drawCalls: number;
    uploadedBytes: number;
    uploadMilliseconds: number;
}

/** Plays so many frames, of one tick each, in the browser's own animation frames. */
async function play(frames: number): Promise<FrameCost> {
    let milliseconds = (drawCalls = uploadedBytes = uploadMilliseconds = ticks = 0);
    for (let i = 0; i < frames; ++i) {
        await nextFrame();
        const start = performance.now();
        frame();
        milliseconds += performance.now() - start;
    }
    if (ticks !== frames) throw Error(`${frames} frames made ${ticks} ticks`);
    return {
        milliseconds: milliseconds / frames,
        drawCalls: drawCalls / frames,
        uploadedBytes: uploadedBytes / frames,
        uploadMilliseconds: uploadMilliseconds / frames,
    };
}

export interface Rig {
    play: typeof play;
}

let gameTick: (() => void) | undefined;
let hasTicked = false;

/** The engine calls it in each tick. */
export function tick(): void {
    hasTicked = true;
    ++ticks;
    gameTick?.();
}

/** Waits for the engine's loop to run. `populate` then fills the scene, and gives the game's part of a tick. */
export async function offerGame(populate: () => () => void): Promise<void> {
    while (!hasTicked) {
        await nextFrame();
        frame();
    }
    gameTick = populate();
    gc?.();
    Object.assign(window, { stage: { play } satisfies Rig });
}
