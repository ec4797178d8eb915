// The page's keyboard, pointers and gamepads, as the events of src/platform/web/input.hpp.
import { canvasPoint } from "./canvas_layout";
import { isOnControl, isTyping } from "./controls";
import { blockScrollKeys } from "./scroll_keys";

export { contentBox } from "./canvas_layout";

export enum Input {
    Key,
    Typed,
    MouseMove,
    MouseButton,
    Wheel,
    Touch,
    PadPlug,
    PadButton,
    PadAxis,
    FocusLost,
}

/** `which` is the key, byte, button, finger or pad. A place is in the canvas's own pixels. */
export type Post = (kind: Input, which?: number, down?: boolean, x?: number, y?: number) => void;

export interface ListenOptions {
    /** A press counts anywhere on the page but on its own controls. Otherwise it must start on the canvas. */
    pressAnywhere?: boolean;
}

const mostPads = 4;
/** In PadButton's order, their numbers in the standard mapping. */
const padButtons = [0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15];
/** In MouseButton's order, their bits in `buttons`. */
const mouseButtons = [1, 4, 2];
/** Semicolon, Equal, Minus and Meta, from Firefox's key codes to those of other browsers and of `Key`. */
const firefoxKeys: Record<number, number> = { 59: 186, 61: 187, 173: 189, 224: 91 };

function keyCodeOf({ key, keyCode }: KeyboardEvent): number {
    return key === "AudioVolumeMute" ? keyCode : (firefoxKeys[keyCode] ?? keyCode); // 173 in other browsers
}

function listenToKeys(post: Post, options: AddEventListenerOptions): void {
    const held = new Set<number>();
    const release = (key: number): void => {
        if (held.delete(key)) post(Input.Key, key, false);
    };
    const onDown = (event: KeyboardEvent): void => {
        const key = keyCodeOf(event);
        if (isTyping(event) || !(key > 0 && key < 256)) return;
        held.add(key);
        post(Input.Key, key, true);
        const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
        if (!isShortcut && /^.$/u.test(event.key))
            for (const byte of new TextEncoder().encode(event.key)) post(Input.Typed, byte);
    };
    // macOS sends no keyup for a key that is let go under Command.
    const onUp = (event: KeyboardEvent): void =>
        event.key === "Meta" ? held.forEach(release) : release(keyCodeOf(event));
    addEventListener("keydown", onDown, options);
    addEventListener("keyup", onUp, options);
}

function listenToPointers(
    canvas: () => HTMLCanvasElement,
    post: Post,
    pressAnywhere: boolean,
    options: AddEventListenerOptions,
): void {
    const fingers = new Set<number>();
    let buttons = 0;
    let [x, y] = [0, 0];
    const isForGame = (event: PointerEvent): boolean =>
        event.composedPath()[0] === canvas() || (pressAnywhere && !isOnControl(event));
    // Once a press has started, it is followed wherever it goes.
    const onPointer = (event: PointerEvent): void => {
        const starts = event.type === "pointerdown" && isForGame(event);
        const place = canvasPoint(canvas(), event.clientX, event.clientY);
        // A canvas that is hidden has no places, but a press that began on it must still end.
        if (place) [x, y] = place;
        else if (!buttons && !fingers.size) return;
        if (event.pointerType === "touch") {
            if (starts) fingers.add(event.pointerId);
            if (!fingers.has(event.pointerId)) return;
            const ends = event.type === "pointerup" || event.type === "pointercancel";
            if (ends) fingers.delete(event.pointerId);
            return post(Input.Touch, event.pointerId, !ends, x, y);
        }
        post(Input.MouseMove, 0, false, x, y);
        const now = starts || buttons ? event.buttons : 0;
        mouseButtons.forEach((bit, button) => (now ^ buttons) & bit && post(Input.MouseButton, button, !!(now & bit)));
        buttons = now;
    };
    const onWheel = (event: WheelEvent): void => {
        if (event.composedPath()[0] === canvas())
            post(Input.Wheel, 0, false, -event.deltaY / [100, 3, 1][event.deltaMode]);
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
        addEventListener(type, onPointer, options);
    addEventListener("wheel", onWheel, options);
}

/**
 * Gamepads have no events. The result reads them, and passes on what has changed. From now on the browser polls for
 * them, which costs it as much as a small game's tick. `late` is for a page that may have missed their announcement.
 */
export function padReader(post: Post, late = false): () => void {
    const known: number[][] = [];
    let anyConnected = late; // the call costs more than a small game's tick, and a frame may be denied it
    addEventListener("gamepadconnected", () => (anyConnected = true));
    return () => {
        if (!anyConnected) return;
        anyConnected = false; // until it has answered
        const pads = navigator.getGamepads();
        anyConnected = pads.some(Boolean);
        for (let index = 0; index < mostPads; ++index) {
            const pad = pads[index];
            const before = known[index] ?? [];
            const button = (n: number): number => pad?.buttons[n]?.value ?? 0;
            const axes = [0, 1, 2, 3].map((n) => pad?.axes[n] ?? 0).concat(button(6), button(7));
            const presses = padButtons.map((n) => Number(!!pad?.buttons[n]?.pressed));
            known[index] = [Number(!!pad?.connected), ...axes, ...presses];
            known[index].forEach((value, n) => {
                if (value === (before[n] ?? 0)) return;
                if (n === 0) post(Input.PadPlug, index, !!value);
                else if (n <= axes.length) post(Input.PadAxis, index, false, n - 1, value);
                else post(Input.PadButton, index, !!value, n - 1 - axes.length);
            });
        }
    };
}

/** Posts the page's input, and keeps the game's keys from scrolling the page, until the result is called. */
export function listen(
    canvas: () => HTMLCanvasElement,
    post: Post,
    { pressAnywhere = false }: ListenOptions = {},
): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    const options = { capture: true, passive: true, signal }; // so that the page's own listeners cannot hide a release
    listenToKeys(post, options);
    listenToPointers(canvas, post, pressAnywhere, options);
    blockScrollKeys(canvas, signal);
    const letGo = (): void => post(Input.FocusLost);
    addEventListener("blur", letGo, { signal });
    document.addEventListener("visibilitychange", letGo, { signal });
    return () => listening.abort();
}
