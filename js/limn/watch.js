// Tells when a game first draws on a context, and costs its later calls nothing: while a context is watched its
// prototype is one whose methods say so.
const plain = CanvasRenderingContext2D.prototype;
const watching = Object.create(plain);
const listeners = new WeakMap();
for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(plain))) {
    if (typeof value !== "function" || /^(con|create|measure|is)/.test(name))
        continue;
    watching[name] = function (...values) {
        touch(this);
        return Reflect.apply(Reflect.get(plain, name), this, values);
    };
}
/** Counts as drawing. It checks the prototype since a method that the game has bound stays the watching one. */
export function touch(context) {
    if (Object.getPrototypeOf(context) === watching)
        listeners.get(context)?.();
}
/** `onDraw` runs before each drawing call, until it calls setWatched(). */
export function watch(context, onDraw) {
    listeners.set(context, onDraw);
    setWatched(context, true);
}
export function setWatched(context, watched) {
    Object.setPrototypeOf(context, watched ? watching : plain);
}
