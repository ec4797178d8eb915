// Gives the core's loop a page's frames and input. A page plays one Display at a time.
import { guarded } from "../api/errors";
import { MouseButton, PadAxis, PadButton, script } from "../api/generated/bindings";
import { held, settleNewcomers, sweep } from "../api/handle";
import { awaits } from "../api/tweens";
import { Input } from "../host/events";
import { listen } from "../host/input";
import { padReader } from "../host/pads";
import { noticeFonts } from "./fonts";
import { tidyPictures } from "./pictures";
export let stage;
export let isRunning = false;
let driver;
const [mouseButtons, padButtons, padAxes] = [
    Object.values(MouseButton),
    Object.values(PadButton),
    Object.values(PadAxis),
];
function eventOf(on, ...[kind, which = 0, down = false, x = 0, y = 0]) {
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
const post = (...input) => {
    if (!stage)
        return;
    const event = eventOf(stage, ...input);
    if (event.type === "focusLost")
        stage.runner.overlayTakes(event);
    (driver ?? stage).input(event);
};
let readPads;
/** Gamepads are read only once a game wants them, since that costs a browser as much as a small game's tick. */
export function usePads() {
    readPads ??= padReader(post, true);
    if (isRunning)
        return;
    guarded(readPads);
    requestFrames(); // for a menu of the page's own
}
function onOverlayKey(event) {
    const down = event.type === "keydown";
    if (!/^F[3489]$/.test(event.key) || !stage?.runner.allowsOverlay)
        return;
    if (down && (event.altKey || event.ctrlKey || event.metaKey))
        return;
    event.preventDefault();
    if (stage.runner.overlayTakes({ type: "keyChange", key: event.keyCode, down }))
        event.stopImmediatePropagation();
    if (!isRunning && stage.canvas().isConnected)
        stage.paint();
}
// Before the game can listen to keys.
for (const type of ["keydown", "keyup"])
    addEventListener(type, onOverlayKey, true);
let stopListening;
/** Makes it the one that has the page's input. Another that is running stops. */
export function takeStage(next) {
    if (next === stage)
        return;
    stop();
    if (stage?.display !== next.display)
        stage?.onReplaced?.();
    stage = next;
    stopListening?.();
    stopListening = listen(() => next.canvas(), post, { pressAnywhere: next.pressesAnywhere });
}
let request = 0;
let lastTime;
/** Runs one tick of the stage, and the chores that go with it. */
export function tick(on, isSeen) {
    settleNewcomers();
    on.tick(isSeen);
    sweep(1 + (held.size >> 7));
    if (on === stage && on.runner.ended)
        stop();
}
function frame(time) {
    request = requestAnimationFrame(frame);
    // Half a tick in, the jitter of a screen that has the tick's rate cannot move a tick from one frame to the next.
    const seconds = lastTime === undefined ? (stage?.display.deltaTime ?? 0) / 2 : (time - lastTime) / 1000;
    lastTime = time;
    noticeFonts();
    if (readPads)
        guarded(readPads);
    const playing = isRunning ? stage : undefined;
    driver?.frame(seconds);
    if (!playing)
        return;
    if (!driver) {
        awaits.areDue = false;
        for (let due = playing.runner.beginFrame(seconds); due > 0 && isRunning && playing === stage; --due) {
            tick(playing, due === 1);
            if (awaits.areDue)
                break; // they can run only once this task is over
        }
        playing.runner.endTicks();
    }
    if (playing === stage)
        playing.paint();
    script.reportSkippedMessages(false);
    tidyPictures();
}
function requestFrames() {
    if (request)
        return;
    lastTime = undefined;
    request = requestAnimationFrame(frame);
}
export function start(next) {
    takeStage(next);
    next.runner.resume();
    isRunning = true;
    requestFrames();
    dispatchEvent(new Event("limner-start")); // for js/run/headless.ts
}
/** No further tick runs. */
export function stop() {
    if (!isRunning)
        return;
    isRunning = false;
    stage?.onStop?.();
    if (driver || readPads)
        return;
    cancelAnimationFrame(request);
    request = 0;
}
/** From now on frames go on even while no game runs, since timers and the player do. */
export function useDriver(next) {
    driver = next;
    requestFrames();
}
