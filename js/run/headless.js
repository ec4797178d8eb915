import "./stack";
const waiting = new Map();
let holding = false;
let lastPicture = "";
let hasStarted = false;
addEventListener("limner-start", () => (hasStarted = true));
// A script that does not load throws nothing. Its event does not bubble, so it is caught on the way down.
addEventListener("error", ({ target }) => {
    if (!(target instanceof HTMLScriptElement))
        return;
    const { origin, pathname } = new URL(target.src, location.href);
    if (origin === location.origin)
        console.error(new Error(`cannot load a script, or one that it imports: ${pathname}`));
}, true);
/** Has the engine say what reports it has skipped, and gives whether the game ever started. */
export function finish() {
    dispatchEvent(new Event("limner-end"));
    return hasStarted;
}
/** From now on the page gets a frame only from showFrames(). */
export function holdFrames() {
    let requests = 0;
    holding = true;
    window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
    window.cancelAnimationFrame = (request) => void waiting.delete(request);
}
/** The largest canvas as a PNG in base 64, or nothing. WebGL keeps its picture only until the task that drew it ends. */
function capture() {
    const area = (canvas) => canvas.offsetWidth * canvas.offsetHeight;
    const [largest] = Array.from(document.querySelectorAll("canvas")).sort((a, b) => area(b) - area(a));
    return largest?.toDataURL().split(",")[1] ?? "";
}
/** Shows frames that seem a sixtieth of a second apart, as fast as it can. */
export async function showFrames(count) {
    const { port1, port2 } = new MessageChannel(); // a timer would wait 4 ms
    const start = performance.now();
    for (let frame = 0; frame < count; ++frame) {
        await new Promise((resume) => {
            port1.onmessage = resume;
            port2.postMessage(0);
        });
        for (const [request, callback] of Array.from(waiting)) {
            try {
                if (waiting.delete(request))
                    callback(start + (frame * 1000) / 60);
            }
            catch (error) {
                reportError(error);
            }
        }
    }
    try {
        lastPicture = capture();
    }
    catch {
        // An image from another site forbids it, which matters only to picture().
    }
}
export async function picture() {
    return holding ? lastPicture || capture() : new Promise(requestAnimationFrame).then(capture);
}
const test = () => Reflect.get(globalThis, Symbol.for("limner.tools")).test;
/** Plays the page's replay, or so many of its ticks. */
export async function replay(most) {
    let ticks = 0;
    const stoppedShort = await test().until(() => ticks++ >= most, Number.MAX_SAFE_INTEGER);
    return stoppedShort || (await test().playToEnd()) ? "alike" : "different";
}
/** In base 64. */
export function recording() {
    return btoa(Array.from(test().recording() ?? [], (byte) => String.fromCharCode(byte)).join(""));
}
