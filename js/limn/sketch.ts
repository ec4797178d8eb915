// The imports with which the core draws on a 2D context: src/script/sketch.cpp and page_text.cpp.

import { textAt } from "../host/memory";
import { remember, scratchContext, spellColor } from "./colors";
import { putNumbers } from "./core";
import { type Drawable, pictures } from "./pictures";
import { touch } from "./watch";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
/** A gradient or a pattern. */
export type Paint = CanvasGradient | CanvasPattern;

let target: Context;
let paint: Paint | undefined;
/** Whether the game asked for this drawing, under a transform of its own. */
let byHand = false;
/** Whether the target is clear, so that pixels may replace it. */
let blank = false;
/** What the target is known to be set to. Setting either costs as much as a draw. */
let fillColor: number | undefined;
let targetFont = "";

export const forgetState = (): void => {
    fillColor = undefined;
    targetFont = "";
    blank = false;
};

/** Directs the core's drawing to a context. As under Limn, that may change its fill and its font. `fill` stands in for every colour. Only a frame says whether it `isBlank`. */
export function drawOn(context: Context, draw: () => void, isBlank?: boolean, fill?: Paint): void {
    touch(context); // first, since it may set off the drawing of what lies beneath
    const outer = target;
    const outerPaint = paint;
    const outerByHand = byHand;
    target = context;
    paint = fill;
    forgetState();
    blank = !!isBlank;
    byHand = isBlank === undefined;
    try {
        draw();
    } finally {
        target = outer;
        paint = outerPaint;
        byHand = outerByHand;
        forgetState();
    }
}

export const currentTarget = (): Context => target;

/** Whether the target is clear. It counts as drawn on from now. */
export function takeBlank(): boolean {
    const was = blank;
    blank = false;
    return was;
}

function useColor(color: number): void {
    if (color !== fillColor) target.fillStyle = paint ?? spellColor(color);
    fillColor = color;
    blank = false;
}

const parts = new Map<string, OffscreenCanvas>();

function cutOut(sheet: Drawable, left: number, top: number, across: number, down: number): OffscreenCanvas {
    const canvas = new OffscreenCanvas(across, down);
    canvas.getContext("2d", { willReadFrequently: true })?.drawImage(sheet, -left, -top);
    return canvas;
}

const measured = new Map<string, number[]>();
let font = "";
let line = "";

/** A font that has just loaded changes what was measured without it. */
export function watchFonts(): void {
    document.fonts.addEventListener("loadingdone", () => measured.clear());
}

export const sketchImports = {
    enter(a: number, b: number, c: number, d: number, e: number, f: number): void {
        target.save();
        target.transform(a, b, c, d, e, f);
    },
    leave(): void {
        target.restore();
        forgetState();
    },
    fill(x: number, y: number, width: number, height: number, color: number, round: number): void {
        useColor(color);
        if (!round) return target.fillRect(x, y, width, height);
        const path = new Path2D(); // the context's own may be the game's, half made
        path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
        target.fill(path);
    },
    // prettier-ignore
    drawPicture(
        index: number, left: number, top: number, across: number, down: number,
        x: number, y: number, width: number, height: number, alpha: number,
    ): void {
        const picture = pictures[index];
        let source = picture.bitmap ?? picture.source;
        // Canvas 2D filters in what lies round a part of a sheet, so a part that is not simply copied is cut out.
        const isScaled = width !== across || height !== down;
        if (isScaled && picture.source instanceof HTMLImageElement && (across < source.width || down < source.height)) {
            const key = `${[index, left, top, across, down]}`;
            source = parts.get(key) ?? remember(parts, key, cutOut(source, left, top, across, down));
            left = top = 0;
        }
        if (byHand && !isScaled) {
            // On whole pixels, as in the scene, it is sharp, and takes half the time.
            const { a, b, d, e, f } = target.getTransform();
            if (a === 1 && d === 1 && !b) [x, y] = [Math.round(x + e) - e, Math.round(y + f) - f];
        }
        const before = alpha < 255 && target.globalAlpha;
        if (before) target.globalAlpha = (before * alpha) / 255;
        if (picture.bitmap || (source.width && source.height)) target.drawImage(source, left, top, across, down, x, y, width, height);
        if (before) target.globalAlpha = before;
        blank = false;
    },

    useFont(text: number, length: number, size: number, bold: number, italic: number): void {
        // CSS wants quotes round a name such as Press Start 2P.
        const families = textAt(text, length).replace(/(^|,)\s*([^,"']*[^a-z\s,"'-][^,"']*)(?=,|$)/gi, '$1"$2"');
        font = `${italic ? "italic " : ""}${bold ? "bold " : ""}${size}px ${families}`;
    },
    measureLine(text: number, length: number): void {
        line = textAt(text, length);
        const key = `${font}\n${line}`;
        let sizes = measured.get(key);
        if (!sizes) {
            const context = scratchContext();
            context.font = font;
            const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText(line);
            sizes = remember(measured, key, [width, fontBoundingBoxAscent, fontBoundingBoxDescent]);
        }
        putNumbers(sizes);
    },
    drawLine(x: number, y: number, color: number, stroke: number): void {
        if (targetFont !== font) {
            target.font = targetFont = font;
            target.textAlign = "left";
            target.textBaseline = "alphabetic";
        }
        useColor(color);
        if (!stroke) return target.fillText(line, x, y);
        target.strokeStyle = target.fillStyle;
        target.strokeText(line, x, y);
    },
};
