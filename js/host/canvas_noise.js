// Browsers that resist fingerprinting change what a page reads back from a canvas. Some add a level or two of noise.
// Firefox's privacy.resistFingerprinting gives random bytes, from WebGL too, and takes ImageDecoder and VideoFrame away.
import { printError } from "./system";
let noise;
function measureNoise() {
    const side = 32;
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    // A browser may spare a canvas of one colour.
    const rows = Array.from({ length: side }, (_, y) => [8 * y, 250 - 7 * y, 100 + 3 * y, 255]);
    rows.forEach((color, y) => {
        context.fillStyle = `rgb(${color.slice(0, 3)})`;
        context.fillRect(0, y, side, 1);
    });
    const errors = context
        .getImageData(0, 0, side, side)
        .data.map((level, i) => Math.abs(level - rows[Math.floor(i / (4 * side))][i % 4]));
    const worst = Math.max(...errors);
    return worst === 0 ? "none" : worst <= 16 ? "slight" : "total";
}
export const canvasNoise = () => (noise ??= measureNoise());
export const noiseCause = "this browser scrambles what a page reads from a canvas, to resist fingerprinting. " +
    "Allow canvas data for this site (in Firefox, by the icon in the address bar), and reload";
/** What the noise has kept from the core. Without its pixels, text can be drawn only by WebGL. */
export const unread = { images: false, text: false };
let hasWarned = false;
/** Tells the player, once, if a game on the screen lacks some of its pictures. */
export function warnOfUnread(hasGl) {
    if (hasWarned || !(unread.images || (unread.text && !hasGl)))
        return;
    hasWarned = true;
    const words = `pictures or text are missing: ${noiseCause}`;
    printError(`some ${words}`);
    const notice = Object.assign(document.createElement("div"), { role: "alert", textContent: `Some ${words}. ✕` });
    notice.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9999; padding: 0.6em 1em; cursor: pointer;
        font: 15px sans-serif; color: white; background: #222e`;
    notice.onclick = () => notice.remove();
    document.documentElement.append(notice);
}
