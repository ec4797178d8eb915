// Limner.test, the twin of C++'s TestDisplay.
import { describe } from "../api/checks";
import { Key, report, script } from "../api/generated/bindings";
import { isRunning, stage } from "../browser/stage";
import { contentBox } from "../host/input";
import { pathTo } from "./page_events";
import { act, mode, recorder, recording, takeInput } from "./recorder";
import { begin, driven, takeOver, turn } from "./turns";
function refuse(caller, value, expected) {
    report(`${caller} was given ${describe(value)}; expected ${expected}`);
}
function arePlaces(caller, ...values) {
    const wrong = values.findIndex((value) => !Number.isFinite(value));
    return (wrong < 0 ||
        !!refuse(caller, values[wrong], typeof values[wrong] === "number" ? "a place on the canvas" : "a number"));
}
/** By keyCode, those whose `code` is their `key`. */
// prettier-ignore
const keyNames = {
    8: "Backspace", 9: "Tab", 13: "Enter", 27: "Escape", 37: "ArrowLeft", 38: "ArrowUp", 39: "ArrowRight",
    40: "ArrowDown", 46: "Delete",
};
const keyNameList = Object.values(Key);
const modifiers = { 16: "Shift", 17: "Control", 18: "Alt" };
/** As on a US keyboard. */
function namesOf(keyCode) {
    const sign = String.fromCharCode(keyCode);
    if (/[A-Z]/.test(sign))
        return { key: sign.toLowerCase(), code: `Key${sign}` };
    if (/[\d ]/.test(sign))
        return { key: sign, code: sign === " " ? "Space" : `Digit${sign}` };
    if (modifiers[keyCode])
        return { key: modifiers[keyCode], code: `${modifiers[keyCode]}Left` };
    return { key: keyNames[keyCode], code: keyNames[keyCode] };
}
function isBegun(caller) {
    if (!driven)
        report(`${caller} did nothing: open the page with ?test, or call Limner.test.begin() before the game`);
    return driven;
}
function isWhole(caller, value, least, most, expected) {
    const isSound = Number.isInteger(value) && value >= least && value <= most;
    return isSound ? isBegun(caller) : !!refuse(caller, value, expected);
}
function changeKey(caller, key, down) {
    const keyCode = keyNameList.includes(key) ? script.keyCodeOf(key) : key;
    if (!isWhole(caller, keyCode, 1, 255, 'a key, such as "right", or its keyCode'))
        return false;
    const path = pathTo(document.body ?? document.documentElement);
    act({ type: down ? "keydown" : "keyup", path, keyCode, which: keyCode, ...namesOf(keyCode) }, { type: "keyChange", key: keyCode, down });
    return true;
}
let busy = false;
/** Takes turns until `done()`, and says whether that came true. */
async function run(caller, most, done) {
    if (!isWhole(caller, most, 0, Number.MAX_SAFE_INTEGER, "a count of ticks"))
        return false;
    if (busy)
        return report(`${caller} did nothing, since ticks are running: await each call`) ?? false;
    busy = true;
    try {
        await takeOver();
        while (!done())
            if (most-- <= 0 || !(await turn()))
                return false;
        return true;
    }
    finally {
        busy = false;
    }
}
/** Plays a game a tick at a time. Its saves start empty and stay in memory, and its clocks go by its ticks. */
export const test = {
    /** Call it before the game's own code. `?test` in the page's address does the same. */
    begin(options = {}) {
        if (options !== Object(options))
            refuse("Limner.test.begin()", options, "options such as { seed: 3 }");
        else if (driven || stage)
            report("Limner.test.begin() did nothing: call it once, before the game's own code");
        else
            begin(options, true);
    },
    /** False if the game is not running after them. */
    async ticks(count = 1) {
        let left = count;
        return (await run("Limner.test.ticks()", count, () => left-- <= 0)) && isRunning;
    },
    /** Runs ticks until `done()`. False if it never was. */
    async until(done, most = 36_000) {
        const caller = "Limner.test.until()";
        return typeof done === "function" ? run(caller, most, done) : !!refuse(caller, done, "a function");
    },
    /** Plays the rest of the replay as fast as it can. False unless each tick was as recorded. */
    async playToEnd() {
        const caller = "Limner.test.playToEnd()";
        if (mode !== "replay")
            return report(`${caller} has nothing to play: no replay was named`) ?? false;
        return (await run(caller, Number.MAX_SAFE_INTEGER, () => recorder.over)) && !recorder.failed;
    },
    /** Any input for the next tick, such as a finger's or a pad's. The game's own listeners do not hear of it. */
    send: (input) => void (isBegun("Limner.test.send()") && takeInput(input)),
    /** For the next tick. The game's own listeners hear of it too. */
    hold: (key) => void changeKey("Limner.test.hold()", key, true),
    release: (key) => void changeKey("Limner.test.release()", key, false),
    /** Presses and releases a key, and runs the tick that sees it. */
    async tap(key) {
        const caller = "Limner.test.tap()";
        if (changeKey(caller, key, true) && changeKey(caller, key, false))
            await test.ticks();
    },
    /** The same for the mouse, at a place in the canvas's pixels. */
    async click(x, y) {
        const caller = "Limner.test.click()";
        if (!arePlaces(caller, x, y) || !isBegun(caller))
            return;
        if (!stage)
            return report(`${caller} did nothing: the game has no Display`);
        const [canvas, origin, unit] = [stage.canvas(), stage.toGame(0, 0), stage.toGame(1, 1)];
        const [outer, box] = [canvas.getBoundingClientRect(), contentBox(canvas)];
        const [across, down] = [(x - origin.x) / (unit.x - origin.x), (y - origin.y) / (unit.y - origin.y)];
        const event = (type) => ({
            type,
            path: pathTo(canvas),
            size: [outer.width, outer.height],
            x: box.x - outer.x + (across * box.width) / canvas.width || 0,
            y: box.y - outer.y + (down * box.height) / canvas.height || 0,
            buttons: Number(type.endsWith("down")),
            pointerType: "mouse",
        });
        act(event("pointerdown"), { type: "mouseMove", at: { x, y } }, { type: "mouseChange", button: "left", down: true });
        act(event("mousedown"));
        act(event("pointerup"), { type: "mouseChange", button: "left", down: false });
        act(event("mouseup"));
        act(event("click"));
        await test.ticks();
    },
    /** The canvas as the last tick left it, without the background that CSS gives it. */
    picture() {
        return stage ? stage.picture() : (report("Limner.test has no picture: the game has no Display") ?? undefined);
    },
    /** The red, green, blue and alpha of one of its pixels, from 0 to 255. */
    pixel(x, y) {
        const caller = "Limner.test.pixel()";
        const picture = arePlaces(caller, x, y) && test.picture();
        if (!picture)
            return undefined;
        [x, y] = [Math.floor(x), Math.floor(y)];
        if (x < 0 || y < 0 || x >= picture.width || y >= picture.height)
            return refuse(caller, `${x}, ${y}`, "a place on the canvas");
        const at = 4 * (y * picture.width + x);
        return [...picture.data.subarray(at, at + 4)];
    },
    /** The recording so far, as a whole file. */
    recording() {
        if (mode === "record")
            return recording();
        return report("Limner.test.recording() has nothing to give: the game is not being recorded") ?? undefined;
    },
};
