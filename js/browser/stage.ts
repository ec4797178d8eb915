// Gives the core's loop a page's frames and input. A page plays one Display at a time.
import { guarded } from "../api/errors";
import { type Display, type InputEvent, MouseButton, PadAxis, PadButton, script } from "../api/generated/bindings";
import { held, settleNewcomers, sweep } from "../api/handle";
import { awaits } from "../api/tweens";
import { Input, type Post } from "../host/events";
import { listen } from "../host/input";
import { padReader } from "../host/pads";
import { noticeFonts } from "./fonts";
import { tidyPictures } from "./pictures";

/** A Display, and how the page shows it: with the engine's own renderers, or on Limn's 2D canvas. */
export interface Stage {
    display: Display;
    runner: script.Runner;
    canvas(): HTMLCanvasElement;
    /** From the canvas element's pixels to the game's. */
    toGame(x: number, y: number): { x: number; y: number };
    pressesAnywhere: boolean;
    input(event: InputEvent): void;
    /** `isSeen` is false if another tick follows before the next frame is shown. */
    tick(isSeen: boolean): void;
    paint(): void;
    /** The canvas as the last tick left it. */
    picture(): ImageData | undefined;
    onStop?(): void;
    /** Another display has taken its place. */
    onReplaced?(): void;
}

/** What takes over the ticks and the input while a game is recorded, replayed or tested. */
export interface Driver {
    frame(seconds: number): void;
    input(event: InputEvent): void;
}

export let stage: Stage | undefined;
export let isRunning = false;
let driver: Driver | undefined;

const [mouseButtons, padButtons, padAxes] = [
    Object.values(MouseButton),
    Object.values(PadButton),
    Object.values(PadAxis),
];

function eventOf(on: Stage, ...[kind, which = 0, down = false, x = 0, y = 0]: Parameters<Post>): InputEvent {
    // prettier-ignore
    switch (kind) {
        case Input.Key: return { type: "keyChange", key: which, down };
        case Input.Typed: return { type: "typed", byte: which };
        case Input.MouseMove: return { type: "mouseMove", at: on.toGame(x, y) };
        case Input.MouseButton: return { type: "mouseChange", button: mouseButtons[which], down };
        case Input.Wheel: return { type: "wheel", notches: x };
        case Input.Touch: return { type: "touchChange", id: which, at: on.toGame(x, y), down };
        case Input.PadPlug: return { type: "padPlug", pad: which, connected: down };
        case Input.PadButton: return { type: "padChange", pad: which, button: padButtons[x], down };
        case Input.PadAxis: return { type: "padMove", pad: which, axis: padAxes[x], value: y };
        case Input.FocusGained: return { type: "focusGained" };
        case Input.KeyLabel: return { type: "keyLabel", place: which, key: x };
        case Input.Handheld: return { type: "handheld" };
        default: return { type: "focusLost" };
    }
}

const post: Post = (...input) => {
    if (!stage) return;
    const event = eventOf(stage, ...input);
    if (event.type === "focusLost") stage.runner.overlayTakes(event);
    (driver ?? stage).input(event);
};

let readPads: (() => void) | undefined;

/** Gamepads are read only once a game wants them, since that costs a browser as much as a small game's tick. */
export function usePads(): void {
    readPads ??= padReader(post, true);
    if (isRunning) return;
    guarded(readPads);
    requestFrames(); // for a menu of the page's own
}

function onOverlayKey(event: KeyboardEvent): void {
    const down = event.type === "keydown";
    if (!/^F[3489]$/.test(event.key) || !stage?.runner.allowsOverlay) return;
    if (down && (event.altKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (stage.runner.overlayTakes({ type: "keyChange", key: event.keyCode, down })) event.stopImmediatePropagation();
    if (!isRunning && stage.canvas().isConnected) stage.paint();
}

// Before the game can listen to keys.
for (const type of ["keydown", "keyup"] as const) addEventListener(type, onOverlayKey, true);

let stopListening: (() => void) | undefined;

/** Makes it the one that has the page's input. Another that is running stops. */
export function takeStage(next: Stage): void {
    if (next === stage) return;
    stop();
    if (stage?.display !== next.display) stage?.onReplaced?.();
    stage = next;
    stopListening?.();
    stopListening = listen(() => next.canvas(), post, { pressAnywhere: next.pressesAnywhere });
}

let request = 0;
let lastTime: number | undefined;

/** Runs one tick of the stage, and the chores that go with it. */
export function tick(on: Stage, isSeen: boolean): void {
    settleNewcomers();
    on.tick(isSeen);
    sweep(1 + (held.size >> 7));
    if (on === stage && on.runner.ended) stop();
}

/**
 * What awaits a tick can run only once the callback of that tick has returned. So a game that awaits has spare callbacks
 * in each frame, which run the ticks that are still due.
 */
const spares = { perFrame: 5, left: 0, requested: 0 };
/** The stage whose frame has begun and is not yet painted. */
let unfinished: { on: Stage; due: number } | undefined;

function frame(time: number): void {
    request = requestAnimationFrame(frame);
    spares.left = spares.requested;
    spares.requested = awaits.areUsed && !driver ? spares.perFrame : 0;
    for (let i = 0; i < spares.requested; ++i) requestAnimationFrame(useSpare);
    // Half a tick in, the jitter of a screen that has the tick's rate cannot move a tick from one frame to the next.
    const seconds = lastTime === undefined ? (stage?.display.deltaTime ?? 0) / 2 : (time - lastTime) / 1000;
    lastTime = time;
    noticeFonts();
    if (readPads) guarded(readPads);

    const playing = isRunning ? stage : undefined;
    driver?.frame(seconds);
    if (!playing) return;
    if (driver) return endFrame(playing);
    unfinished = { on: playing, due: playing.runner.beginFrame(seconds) };
    runDueTicks();
}

function useSpare(): void {
    --spares.left;
    runDueTicks();
}

function runDueTicks(): void {
    if (!unfinished) return;
    const current = unfinished;
    const isDue = (): boolean => current.due > 0 && isRunning && current.on === stage;
    awaits.areDue = false;
    while (isDue() && !awaits.areDue) tick(current.on, current.due-- === 1);
    if (isDue() && spares.left > 0) return;
    unfinished = undefined;
    current.on.runner.endTicks();
    endFrame(current.on);
}

function endFrame(on: Stage): void {
    if (on === stage) on.paint();
    script.reportSkippedMessages(false);
    tidyPictures();
}

function requestFrames(): void {
    if (request) return;
    lastTime = undefined;
    spares.requested = 0;
    request = requestAnimationFrame(frame);
}

export function start(next: Stage): void {
    takeStage(next);
    next.runner.resume();
    isRunning = true;
    requestFrames();
    dispatchEvent(new Event("limner-start")); // for js/run/headless.ts
}

/** No further tick runs. */
export function stop(): void {
    if (!isRunning) return;
    isRunning = false;
    stage?.onStop?.();
    if (driver || readPads) return;
    cancelAnimationFrame(request);
    request = 0;
}

/** From now on frames go on even while no game runs, since timers and the player do. */
export function useDriver(next: Driver): void {
    driver = next;
    requestFrames();
}
