// Limner.test, the twin of C++'s TestDisplay.
import { Input } from "../host/input";
import { areNumbers, refuse, report } from "../limn/faults";
import { isRunning, repaint, shown } from "../limn/frame";
import { type PageEvent, pathTo } from "./page_events";
import { pictureBox } from "./panel";
import { act, mode, recording, tapeState } from "./tape";
import { begin, driven, takeOver, type TestOptions, turn } from "./turns";

/** By keyCode, those whose `code` is their `key`. */
// prettier-ignore
const keyNames: Record<number, string> = {
    8: "Backspace", 9: "Tab", 13: "Enter", 27: "Escape", 37: "ArrowLeft", 38: "ArrowUp", 39: "ArrowRight",
    40: "ArrowDown", 46: "Delete",
};
const modifiers: Record<number, string> = { 16: "Shift", 17: "Control", 18: "Alt" };

/** As on a US keyboard. */
function namesOf(keyCode: number): { key?: string; code?: string } {
    const sign = String.fromCharCode(keyCode);
    if (/[A-Z]/.test(sign)) return { key: sign.toLowerCase(), code: `Key${sign}` };
    if (/[\d ]/.test(sign)) return { key: sign, code: sign === " " ? "Space" : `Digit${sign}` };
    if (modifiers[keyCode]) return { key: modifiers[keyCode], code: `${modifiers[keyCode]}Left` };
    return { key: keyNames[keyCode], code: keyNames[keyCode] };
}

function isBegun(caller: string): boolean {
    if (!driven) report(`${caller} did nothing: open the page with ?test, or call Limner.test.begin() before the game`);
    return driven;
}

function isWhole(caller: string, value: unknown, least: number, most: number, expected: string): boolean {
    const isSound = Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
    return isSound ? isBegun(caller) : !!refuse(caller, value, expected);
}

function changeKey(caller: string, keyCode: number, down: boolean): boolean {
    if (!isWhole(caller, keyCode, 1, 255, "a keyCode, such as 39")) return false;
    const path = pathTo(document.body ?? document.documentElement);
    act({ type: down ? "keydown" : "keyup", path, keyCode, which: keyCode, ...namesOf(keyCode) }, [
        Input.Key,
        keyCode,
        down,
    ]);
    return true;
}

let busy = false;

/** Takes turns until `done()`, and says whether that came true. */
async function run(caller: string, most: number, done: () => unknown): Promise<boolean> {
    if (!isWhole(caller, most, 0, Number.MAX_SAFE_INTEGER, "a count of ticks")) return false;
    if (busy) return report(`${caller} did nothing, since ticks are running: await each call`) ?? false;
    busy = true;
    try {
        await takeOver();
        while (!done()) if (most-- <= 0 || !(await turn())) return false;
        return true;
    } finally {
        busy = false;
    }
}

/** Plays a game a tick at a time. Its saves start empty and stay in memory, and its clocks go by its ticks. */
export const test = {
    /** Call it before the game's own code. `?test` in the page's address does the same. */
    begin(options: TestOptions = {}): void {
        if (options !== Object(options)) refuse("Limner.test.begin()", options, "options such as { seed: 3 }");
        else if (driven || shown) report("Limner.test.begin() did nothing: call it once, before the game's own code");
        else begin(options, true);
    },

    /** False if the game is not running after them. */
    async ticks(count = 1): Promise<boolean> {
        let left = count;
        return (await run("Limner.test.ticks()", count, () => left-- <= 0)) && isRunning();
    },
    /** Runs ticks until `done()`. False if it never was. */
    async until(done: () => unknown, most = 36_000): Promise<boolean> {
        const caller = "Limner.test.until()";
        return typeof done === "function" ? run(caller, most, done) : !!refuse(caller, done, "a function");
    },
    /** Plays the rest of the replay as fast as it can. False unless each tick was as recorded. */
    async playToEnd(): Promise<boolean> {
        const caller = "Limner.test.playToEnd()";
        if (mode !== "replay") return report(`${caller} has nothing to play: no replay was named`) ?? false;
        return (await run(caller, Number.MAX_SAFE_INTEGER, () => tapeState().over)) && !tapeState().failed;
    },

    /** For the next tick. The game's own listeners hear of it too. */
    hold: (keyCode: number): void => void changeKey("Limner.test.hold()", keyCode, true),
    release: (keyCode: number): void => void changeKey("Limner.test.release()", keyCode, false),
    /** Presses and releases a key, and runs the tick that sees it. */
    async tap(keyCode: number): Promise<void> {
        const caller = "Limner.test.tap()";
        if (changeKey(caller, keyCode, true) && changeKey(caller, keyCode, false)) await test.ticks();
    },
    /** The same for the mouse, at a place in the canvas's pixels. */
    async click(x: number, y: number): Promise<void> {
        const caller = "Limner.test.click()";
        const place = [x, y];
        if (!areNumbers(caller, place) || !isBegun(caller)) return;
        if (!place.every(isFinite)) return refuse(caller, x + y, "a place on the canvas");
        if (!shown) return report(`${caller} did nothing: the game has no Display`);
        [x, y] = place;
        const { canvas } = shown;
        const [outer, box] = [canvas.getBoundingClientRect(), pictureBox(canvas)];
        const event = (type: string): PageEvent => ({
            type,
            path: pathTo(canvas),
            size: [outer.width, outer.height],
            x: box.x - outer.x + (x * box.width) / canvas.width || 0,
            y: box.y - outer.y + (y * box.height) / canvas.height || 0,
            buttons: Number(type.endsWith("down")),
            pointerType: "mouse",
        });
        act(event("pointerdown"), [Input.MouseMove, 0, false, x, y], [Input.MouseButton, 0, true]);
        act(event("mousedown"));
        act(event("pointerup"), [Input.MouseButton, 0, false]);
        act(event("mouseup"));
        act(event("click"));
        await test.ticks();
    },

    /** The canvas as the last tick left it, without the background that CSS gives it. */
    picture(): ImageData | undefined {
        if (!shown) return report("Limner.test has no picture: the game has no Display") ?? undefined;
        repaint(shown);
        const { width, height } = shown.canvas;
        const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
        copy?.drawImage(shown.canvas, 0, 0);
        return copy?.getImageData(0, 0, width, height);
    },
    /** The red, green, blue and alpha of one of its pixels, from 0 to 255. */
    pixel(x: number, y: number): number[] | undefined {
        const caller = "Limner.test.pixel()";
        const place = [x, y];
        const picture = areNumbers(caller, place) && test.picture();
        if (!picture) return undefined;
        [x, y] = place.map(Math.floor);
        if (x < 0 || y < 0 || x >= picture.width || y >= picture.height)
            return refuse(caller, `${x}, ${y}`, "a place on the canvas");
        const at = 4 * (y * picture.width + x);
        return [...picture.data.subarray(at, at + 4)];
    },

    /** The recording so far, as a whole file. */
    recording(): Uint8Array | undefined {
        if (mode === "record") return recording();
        return report("Limner.test.recording() has nothing to give: the game is not being recorded") ?? undefined;
    },
};

export type Test = typeof test;
