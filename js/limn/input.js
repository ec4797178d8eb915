// Limn's keys and pointer. Each tick sees what the engine's queue gives it, and the page's own listeners see a press
// at once, as they do under Limn.
import { script, Key } from "../api/generated/bindings";
import { isRunning } from "../browser/stage";
import { page, shown, world } from "./page";
/** The mouse or the first finger, in the world. */
export const mouse = { x: 0, y: 0, down: false };
/** The keys that have had an event, and are not yet seen to be up. */
const active = new Set();
/** Those whose press the game could see, and use up, before its tick. */
const early = new Set();
let pressedEarly = false;
let pointer = { x: 0, y: 0 };
/** `isEarly` is for a press that no tick has seen yet. */
function readPointer(display, isEarly) {
    const own = world().mouse;
    Object.assign(mouse, { x: own.x, y: own.y, down: own.down });
    const isNew = isEarly || (!pressedEarly && mouse.down && own.pressed("left"));
    pressedEarly = isEarly;
    if (mouse.down && !isNew && display.x === false)
        return; // the game has used the press up
    display.x = mouse.down && mouse.x;
    display.y = mouse.down && mouse.y;
}
/** Call it when the engine has delivered its queue. */
export function readInput(display) {
    const { keys } = world();
    for (const key of active) {
        if (keys.repeated(key) && !early.delete(key))
            display.keys[key] = true;
        if (keys.held(key) || early.has(key))
            continue;
        display.keys[key] = false;
        active.delete(key);
    }
    readPointer(display, false);
}
export function post(display, event) {
    world().post(event);
    if (event.type === "mouseMove" || event.type === "touchChange")
        pointer = event.at ?? pointer;
    if (event.type === "keyChange") {
        const key = script.keyCodeOf(event.key);
        if (event.down && !active.has(key)) {
            display.keys[key] = true;
            early.add(key);
        }
        active.add(key);
    }
    if ((event.type === "mouseChange" || event.type === "touchChange") && event.down && !mouse.down) {
        shown.update();
        page().pressNow(pointer);
        readPointer(display, true);
    }
    // Twice, since a release that comes with its press takes effect a tick later.
    for (let turn = 0; turn < 2 && !isRunning; ++turn) {
        page().deliverInput();
        readInput(display);
    }
}
