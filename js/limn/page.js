// The one world that Limn's globals share. It is a Display of the engine's, which shows on a 2D canvas.
import * as engine from "../api/generated/bindings";
const { script } = engine;
let made;
/** A game that uses the engine's own API never pays for it. */
function open() {
    const world = new engine.Display({ tickRate: 50, headless: true });
    return (made = { world, page: new script.LimnPage(world) });
}
export const world = () => (made ?? open()).world;
export const page = () => (made ?? open()).page;
/** What objects need of the Display that is shown. js/limn/frame.ts fills it in. */
export const shown = {
    display: undefined,
    /** Tells the world of the canvas's size and the camera, which a game may write at any time. */
    update: () => { },
    /** Goes up with each tick, and whenever a scene may have gained or lost an object. */
    changes: 0,
    /** Counts what display.remove() has been asked to take out. */
    removals: 0,
};
/** Runs a call that needs its component in a world, as Limn's never do. */
export function inWorld(object, run) {
    const component = object;
    shown.update();
    page().lend(component);
    try {
        return run();
    }
    finally {
        page().takeBack(component);
    }
}
