// Keys, the pointer and gamepads. Each tick sees what the core's queue gives it, and the page's own listeners see a
// press at once, as they do under Limn.
import { Input, listen, padReader, type Post } from "../host/input";
import { pushCamera } from "./camera";
import { answer, core } from "./core";
import { asNumber, choice, guarded } from "./faults";
import { isRunning, shown } from "./frame";

/** As in src/script/input.cpp. */
const enum State {
    Held = 1,
    Pressed = 2,
    Released = 4,
    Repeated = 8,
}

/** The mouse or the first finger, in the world. */
export const mouse = { x: 0, y: 0, down: false };

/** The keys that have had an event, and are not yet seen to be up. */
const active = new Set<number>();
/** Those whose press the game could see, and use up, before its tick. */
const early = new Set<number>();
let pressedEarly = false;
let pointerX = 0;
let pointerY = 0;

/** `isEarly` is for a press that no tick has seen yet. */
function readPointer(isEarly: boolean): void {
    core.readMouse();
    const [x, y, down, pressed] = answer(4);
    Object.assign(mouse, { x, y, down: !!down });
    const isNew = isEarly || (pressed && !pressedEarly);
    pressedEarly = isEarly;
    // A game that has written false has used the press up.
    if (!shown || (down && !isNew && shown.x === false)) return;
    shown.x = mouse.down && mouse.x;
    shown.y = mouse.down && mouse.y;
}

/** Call when the core has delivered its queue. */
export function readInput(): void {
    const keys = shown?.keys ?? [];
    for (const key of active) {
        const state = core.button(key, -1);
        if (state & State.Repeated && !early.delete(key)) keys[key] = true;
        if (state & State.Held || early.has(key)) continue;
        keys[key] = false;
        active.delete(key);
    }
    readPointer(false);
}

export function post(kind: Input, which = 0, down = false, x = 0, y = 0): void {
    if (kind === Input.Typed || !shown) return;
    core.post(kind, which, down, x, y);
    if (kind === Input.MouseMove || kind === Input.Touch) [pointerX, pointerY] = [x, y];
    if (kind === Input.Key && down && !active.has(which)) {
        shown.keys[which] = true;
        early.add(which);
    }
    if (kind === Input.Key) active.add(which);
    if ((kind === Input.MouseButton || kind === Input.Touch) && down && !mouse.down) {
        pushCamera();
        core.pressNow(pointerX, pointerY);
        readPointer(true);
    }
    // Twice, since a release that comes with its press takes effect a tick later.
    for (let turn = 0; turn < 2 && !isRunning(); ++turn) {
        core.deliver();
        readInput();
    }
}

/** Where the page's input goes. */
let inlet: Post = post;

/** For limner-dev.js, which calls it before any Display is made. */
export function divertInput(to: Post): void {
    inlet = to;
}

let listening = false;
/** Only once a game has asked about a gamepad. */
let pollPads: (() => void) | undefined;

/** Call when a Display is made, and in each frame. */
export function pollInput(): void {
    if (!listening) listen(() => shown?.canvas as HTMLCanvasElement, inlet, { pressAnywhere: true });
    listening = true;
    if (pollPads) guarded(pollPads);
}

function keyState(caller: string, key: number): number {
    key = asNumber(caller, key);
    return key >= 0 && key < 256 ? core.button(key, -1) : 0;
}

/** True in the one tick in which a key went down, by its keyCode. */
export const pressed = (key: number): boolean => !!(keyState("Limner.pressed()", key) & State.Pressed);
export const released = (key: number): boolean => !!(keyState("Limner.released()", key) & State.Released);

/** By their places on an Xbox pad: "a" is the bottom one. */
// prettier-ignore
const padButtons = [
    "a", "b", "x", "y", "leftShoulder", "rightShoulder", "back", "start", "leftStick", "rightStick",
    "up", "down", "left", "right",
] as const;
export type PadButton = (typeof padButtons)[number];

export class Gamepad {
    #index: number;

    /** @internal */
    constructor(index: number) {
        this.#index = index & 3;
    }

    #pad(): number {
        pollPads ??= padReader(inlet, true);
        if (shown && !isRunning()) pollInput(); // no frame will
        return this.#index;
    }
    #axes(): number[] {
        core.readPad(this.#pad());
        return answer(6);
    }
    #is(state: State, button: PadButton): boolean {
        const which = choice("a gamepad", button, padButtons);
        return which >= 0 && !!(core.button(which, this.#pad()) & state);
    }

    get connected(): boolean {
        return !!core.readPad(this.#pad());
    }
    /** From -1 to 1 on each axis, and exactly 0 inside the dead zone. */
    get leftStick(): { x: number; y: number } {
        const [x, y] = this.#axes();
        return { x, y };
    }
    get rightStick(): { x: number; y: number } {
        const [, , x, y] = this.#axes();
        return { x, y };
    }
    /** From 0 to 1. */
    get leftTrigger(): number {
        return this.#axes()[4];
    }
    get rightTrigger(): number {
        return this.#axes()[5];
    }
    held(button: PadButton): boolean {
        return this.#is(State.Held, button);
    }
    /** True in the one tick in which it went down. */
    pressed(button: PadButton): boolean {
        return this.#is(State.Pressed, button);
    }
    released(button: PadButton): boolean {
        return this.#is(State.Released, button);
    }
}

export const gamepads: readonly Gamepad[] = [0, 1, 2, 3].map((index) => new Gamepad(index));
