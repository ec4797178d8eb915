// CSS colours, as the browser reads them. The core takes red, green, blue and alpha from the lowest byte up.
import { canvasNoise } from "../host/canvas_noise";
import { refuse } from "./lenient";
const magenta = 0xffff00ff;
/** A game may make a new colour for each particle. */
const mostKept = 4096;
const numbers = new Map();
const spellings = new Map();
let scratch;
/** Keeps a cache within bounds. */
export function remember(known, key, value) {
    if (known.size >= mostKept)
        known.clear();
    known.set(key, value);
    return value;
}
/** A context that is never shown, for measuring and reading. */
export function scratchContext() {
    return (scratch ??= new OffscreenCanvas(1, 1).getContext("2d", {
        willReadFrequently: true,
    }));
}
function channelsOf(color) {
    const context = scratchContext();
    const unlikely = (context.fillStyle = "#010203");
    if (typeof color !== "string")
        return undefined;
    context.fillStyle = color;
    const css = context.fillStyle;
    if (css === unlikely && !CSS.supports("color", color))
        return undefined;
    if (css[0] === "#")
        return [1, 3, 5].map((at) => parseInt(css.slice(at, at + 2), 16)).concat(255);
    if (css[0] === "r")
        return css
            .slice(5)
            .split(",")
            .map((part, i) => Math.round(parseFloat(part) * (i < 3 ? 1 : 255)));
    // It is in another colour space. Mixing it gives "color(srgb 1 0.5 0 / 0.5)", with no canvas to read.
    if (canvasNoise() === "total") {
        context.fillStyle = `color-mix(in srgb, ${css}, ${css})`;
        const [red, green, blue, alpha = 1] = `${context.fillStyle}`.match(/-?\d[\d.e-]*/g)?.map(Number) ?? [];
        return Uint8ClampedArray.of(red * 255, green * 255, blue * 255, alpha * 255);
    }
    context.clearRect(0, 0, 1, 1);
    context.fillRect(0, 0, 1, 1);
    return context.getImageData(0, 0, 1, 1).data;
}
/** Nothing is black, as on a new canvas. */
export function packColor(color) {
    const known = numbers.get(color);
    if (known !== undefined)
        return known;
    const c = channelsOf(color || "#000") ?? refuse("a colour", color, "a CSS colour. Using magenta");
    return remember(numbers, color, c ? (c[0] | (c[1] << 8) | (c[2] << 16) | (c[3] << 24)) >>> 0 : magenta);
}
export function spellColor(color) {
    const [red, green, blue] = [color & 255, (color >> 8) & 255, (color >> 16) & 255];
    return (spellings.get(color) ?? remember(spellings, color, `rgba(${red}, ${green}, ${blue}, ${(color >>> 24) / 255})`));
}
