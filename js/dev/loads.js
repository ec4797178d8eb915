// What the page is loading. A tick on a tape waits for it all, so a file always arrives before the tick after the one
// that asked for it, however slow the line.
import { loadHooks } from "../browser/files";
import { soundHooks } from "../host/audio";
import { breathe, realTimeout } from "./clock";
/** In milliseconds. A request may be one that is meant to stay open. */
const patience = 10_000;
const loads = new Set();
function noteLoad(load) {
    const end = () => loads.delete(over);
    const over = Promise.race([load, new Promise((giveUp) => realTimeout(giveUp, patience))]).then(end, end);
    loads.add(over);
    return load.then(); // so that a failure which the game ignores is still uncaught
}
export const isLoading = () => loads.size > 0;
/** Also waits for whatever the game loads because these have arrived. */
export async function awaitLoads() {
    while (isLoading()) {
        await Promise.all(loads);
        await breathe();
    }
}
const firstOf = (target, ...types) => new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { once: true })));
/** Calls `onSet` whenever a script gives an img its file. */
export function watchImages(onSet) {
    const plain = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
    Object.defineProperty(HTMLImageElement.prototype, "src", {
        ...plain,
        set(address) {
            plain.set?.call(this, address);
            onSet(this);
        },
    });
}
/** `limner run` asks for this all the time, and not for the game. */
const isOurs = (what) => (what instanceof Response ? what.url : String(what)).endsWith("/limner-live.json");
function watchCalls(owner, ...names) {
    for (const name of names) {
        const plain = Reflect.get(owner, name);
        Reflect.set(owner, name, function (...values) {
            const result = plain.apply(this, values);
            return isOurs(this instanceof Response ? this : name === "fetch" && values[0]) ? result : noteLoad(result);
        });
    }
}
/** From now on. */
export function watchLoads() {
    loadHooks.note = noteLoad;
    soundHooks.onOpen = (opening) => void noteLoad(opening).catch(() => { }); // the core reports it
    if (document.readyState !== "complete")
        void noteLoad(firstOf(window, "load"));
    watchImages((image) => image.loading !== "lazy" && noteLoad(firstOf(image, "load", "error")));
    watchCalls(window, "fetch", "createImageBitmap");
    watchCalls(Response.prototype, "arrayBuffer", "blob", "json", "text");
    watchCalls(HTMLImageElement.prototype, "decode");
    watchCalls(FontFace.prototype, "load");
    document.fonts.addEventListener("loading", () => noteLoad(document.fonts.ready));
    const { send } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.send = function (body) {
        const ended = firstOf(this, "loadend");
        send.call(this, body);
        void noteLoad(ended);
    };
}
