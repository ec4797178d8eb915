// The loop. A frame shows the moment between two ticks, unless the game draws for itself: then each tick is painted in
// two parts, with the game's drawing between them.
import { pullCamera, pushCamera } from "./camera";
import { answer, core } from "./core";
import type { Display } from "./display";
import { choice, guarded } from "./faults";
import { attached, settleNewcomers, tidy } from "./fields";
import { pollInput, readInput } from "./input";
import { drawOn, forgetMeasures, keepingState } from "./sketch";
import { setWatched } from "./watch";

const enum Part {
    All,
    Beneath,
    Above,
}

/** Compositor::Way. */
const renderers = ["auto", "gl", "cpu", "canvas"] as const;
export const settings = {
    /** "auto" draws long runs of objects with WebGL where there is a GPU, or else in WebAssembly. */
    renderer: "auto" as (typeof renderers)[number],
};

/** What the other parts do in a tick. */
interface Stages {
    update(display: Display): void;
    /** Hands the core what the game may have changed. It gives the scene. */
    commit(display: Display): number;
    afterStep(): void;
    /** A canvas that lies beneath everything, at the world's origin. */
    underlay(): HTMLCanvasElement | undefined;
}

/** The Display that started last, or else that was made last. */
export let shown: Display | undefined;
/** How many have run to their end. */
export let ticks = 0;
export let tickRate = 50;

let stages: Stages;
let stackTop = 0;
let request = 0;
let lastTime: number | undefined;
let tickByTick = false;
let width = 0;
let height = 0;

/** Of the tick in progress: where the camera was when the game began to draw. */
let tickNow: { camera?: [number, number] } | undefined;

export function useStages(from: Stages): void {
    stages = from;
    stackTop = core.saveStack();
}

export const isRunning = (): boolean => request !== 0;

export function drawTickByTick(): void {
    tickByTick = true;
}

export function show(display: Display): void {
    shown = display;
    pollInput();
}

export function setTickRate(rate: number): void {
    core.setTickRate((tickRate = rate));
}

/** Tells the core the canvas's size, which a game may write at any time, and gives its height. */
export function fitCanvas(): number {
    const canvas = shown?.canvas;
    if (canvas && (canvas.width !== width || canvas.height !== height))
        core.resize((width = canvas.width) || 1, (height = canvas.height) || 1);
    return height;
}

function pinCamera(context: CanvasRenderingContext2D): void {
    core.pin();
    context.setTransform(...(answer(6) as [number, number, number, number, number, number]));
}

function paint({ context }: Display, part: Part, progress: number, seen: boolean): void {
    const way = Math.max(choice("Limner.renderer", settings.renderer, renderers), 0);
    const underlay = part !== Part.Above && stages.underlay();
    fitCanvas();
    setWatched(context, false);
    const draw = (): void => {
        context.resetTransform();
        if (part === Part.Beneath) {
            // The game has set these for what it is about to draw.
            context.globalAlpha = 1;
            context.globalCompositeOperation = "source-over";
            context.shadowColor = "transparent";
            context.filter = "none";
        }
        if (part !== Part.Above) context.clearRect(0, 0, width, height);
        if (part === Part.Beneath || underlay) pinCamera(context);
        if (underlay) context.drawImage(underlay, 0, 0);
        context.resetTransform();
        // A canvas call that throws ends the painting, which the core starts afresh each time.
        guarded(() => core.paint(part, progress, seen, !context.imageSmoothingEnabled, way));
    };
    drawOn(context, () => keepingState(context, draw), part !== Part.Above && !underlay);
}

/** Call before the game's first drawing call on a Display's context. */
export function beforeDrawing(display: Display): void {
    if (!tickNow || tickNow.camera || display !== shown) return;
    tickByTick = true;
    tickNow.camera = [display.camera.x, display.camera.y];
    setWatched(display.context, false);
    stages.commit(display);
    paint(display, Part.Beneath, 1, true); // any tick may be the last, and so be seen
    pinCamera(display.context);
}

/** Whether a tick is in progress, and has drawn nothing yet. */
export const isBeforeDrawing = (): boolean => !!tickNow && !tickNow.camera;

export const frameImports = {
    update(): number {
        const display = shown as Display;
        let scene = 0;
        guarded(readInput);
        guarded(() => stages.update(display));
        guarded(settleNewcomers);
        guarded(() => (scene = stages.commit(display)));
        return scene;
    },
};

export function tick(display: Display, seen: boolean): void {
    const { context } = display;
    pushCamera();
    const now: typeof tickNow = (tickNow = {});
    let smooth = true;
    keepingState(context, () => {
        core.step();
        smooth = context.imageSmoothingEnabled; // a game that sets it in `update` means its images too
    });
    tickNow = undefined;
    context.imageSmoothingEnabled = smooth;

    const { camera } = display;
    pullCamera(camera);
    ++ticks;
    ++display.frameNo;
    guarded(stages.afterStep);
    tidy(1 + (attached.size >> 7));
    if (!tickByTick) return;

    // Replaced drawing must find the camera where the frame has it, though that has followed its target since.
    const [x, y] = [camera.x, camera.y];
    const [shownX, shownY] = now.camera ?? [x, y];
    [camera.x, camera.y] = [shownX, shownY];
    paint(display, now.camera ? Part.Above : Part.All, 1, seen || !isRunning());
    setWatched(context, true);
    if (camera.x === shownX) camera.x = x;
    if (camera.y === shownY) camera.y = y;
}

let countedFrom = 0;
let counted = 0;

function frame(time: number): void {
    const display = shown as Display;
    request = requestAnimationFrame(frame);
    core.restoreStack(stackTop); // a script that used up its stack may have left calls of the core unfinished
    // Half a tick in, the jitter of a screen that has the tick's rate cannot move a tick from one frame to the next.
    const seconds = lastTime === undefined ? 0.5 / tickRate : (time - lastTime) / 1000;
    if (lastTime === undefined || time - countedFrom >= 1000) {
        if (lastTime !== undefined) display.fps = Math.round((counted * 1000) / (time - countedFrom));
        [countedFrom, counted] = [time, 0];
        forgetMeasures(); // no event tells of a font that is added once it has loaded
    }
    lastTime = time;
    ++counted;

    pollInput();
    fitCanvas();
    for (let due = core.ticksDue(seconds); due > 0 && isRunning() && display === shown; --due) tick(display, due === 1);
    repaint(display, isRunning() ? core.progress() : 1);
}

/** Shows a moment between the last two ticks, unless each tick paints itself. */
export function repaint(display: Display, progress = 1): void {
    if (tickByTick) return;
    paint(display, Part.All, progress, true);
    setWatched(display.context, true);
}

export function startLoop(): void {
    if (isRunning()) return;
    lastTime = undefined;
    request = requestAnimationFrame(frame);
    dispatchEvent(new Event("limner-start")); // for js/run/headless.ts
}

export function stopLoop(): void {
    cancelAnimationFrame(request);
    request = 0;
}
