// The imports with which src/script/canvas2d draws on a 2D context.
import { fontListeners } from "../browser/fonts";
import { type Drawable, type Picture, pictureNamed, sourceOf } from "../browser/pictures";
import { openContext, useContext } from "../host/gl";
import { doubles, textAt } from "../host/memory";
import { imageDataAt } from "../host/pixels";
import { remember, scratchContext, spellColor } from "./colors";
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

/**
 * Directs the core's drawing to a context. As under Limn, that may change its fill and its font. `fill` stands in for
 * every colour. Only a frame says whether it `isBlank`.
 */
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

/** Puts the context's state back after `draw`, however many of its save() calls the game has left open. */
export function keepingState(context: Context, draw: () => void): void {
    const { save, restore } = CanvasRenderingContext2D.prototype;
    save.call(context);
    // A context does not tell how many there are, so the states to drop are marked, by too little to show.
    context.miterLimit += 2 ** -10;
    const mark = context.miterLimit;
    draw();
    let most = 1e5; // since a game may copy the mark to the last state
    do restore.call(context);
    while (context.miterLimit === mark && --most);
}

/** Whether the target is clear. It counts as drawn on from now. */
function takeBlank(): boolean {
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

/** Call it when a file has changed. */
export const forgetParts = (): void => parts.clear();

function cutOut(sheet: Drawable, left: number, top: number, across: number, down: number): OffscreenCanvas {
    const canvas = new OffscreenCanvas(across, down);
    canvas.getContext("2d", { willReadFrequently: true })?.drawImage(sheet, -left, -top, sheet.width, sheet.height);
    return canvas;
}

const measured = new Map<string, number[]>();
let font = "";
let families = "";
let familiesAddress = 0;

fontListeners.add(() => {
    measured.clear();
    scratchContext().font = "1px serif"; // WebKit keeps the old face while it is given the same font
});

/** By the numbers that the core has for them. */
const pictures: Picture[] = [];

let gl: WebGL2RenderingContext | null | undefined;
let glNumber = 1;
let spare: OffscreenCanvasRenderingContext2D | undefined;

function makeGl(): WebGL2RenderingContext | null {
    const canvas = document.createElement("canvas");
    canvas.addEventListener("webglcontextrestored", () => ++glNumber);
    return openContext(canvas, true);
}

/** Setting a canvas's size costs a new one, even if it is the same. */
function resize(canvas: HTMLCanvasElement | OffscreenCanvas, width: number, height: number): void {
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
}

export const canvasImports = {
    openGl(): number {
        if (gl === undefined) gl = makeGl();
        if (!gl || gl.isContextLost()) return 0;
        useContext(gl);
        return glNumber;
    },
    resizeGl: (width: number, height: number): void => resize((gl as WebGL2RenderingContext).canvas, width, height),
    showGl(): void {
        takeBlank();
        target.drawImage((gl as WebGL2RenderingContext).canvas, 0, 0);
    },

    /** They have straight alpha. */
    showPixels(address: number, x: number, y: number, width: number, height: number): void {
        const pixels = imageDataAt(address, width, height);
        if (takeBlank()) return target.putImageData(pixels, x, y);
        spare ??= new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
        resize(spare.canvas, target.canvas.width || 1, target.canvas.height || 1);
        spare.putImageData(pixels, 0, 0);
        target.drawImage(spare.canvas, 0, 0, width, height, x, y, width, height);
    },

    openPicture(index: number, name: number, size: number): void {
        pictures[index] = size ? pictureNamed(textAt(name, size), false) : { name: "" };
    },
    isPictureStill: (index: number): boolean => !!pictures[index].file && !pictures[index].isDrawing,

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
        let source = picture.bitmap ?? sourceOf(picture);
        if (!source) return;
        const { width: sourceWidth, height: sourceHeight } = picture.size ?? source;
        if (!sourceWidth || !sourceHeight) return;
        let isPart = across < sourceWidth || down < sourceHeight;
        const isScaled = width !== across || height !== down;
        // Canvas 2D filters in what lies round a part of a sheet, so a part that is not simply copied is cut out.
        // And it measures the part of a drawing that states no size by the canvas's own.
        if (isPart && (isScaled || picture.isDrawing) && picture.file) {
            const key = `${[picture.name, left, top, across, down]}`;
            source = parts.get(key) ?? remember(parts, key, cutOut(source, left, top, across, down));
            isPart = false;
        }
        if (byHand && !isScaled) {
            // On whole pixels, as in the scene, it is sharp, and takes half the time.
            const { a, b, d, e, f } = target.getTransform();
            if (a === 1 && d === 1 && !b) [x, y] = [Math.round(x + e) - e, Math.round(y + f) - f];
        }
        const before = alpha < 255 && target.globalAlpha;
        if (before) target.globalAlpha = (before * alpha) / 255;
        if (isPart) target.drawImage(source, left, top, across, down, x, y, width, height);
        else if (isScaled || !picture.bitmap) target.drawImage(source, x, y, width, height);
        else target.drawImage(source, x, y);
        if (before) target.globalAlpha = before;
        blank = false;
    },

    useFont(text: number, length: number, size: number, bold: number, italic: number): void {
        // A list of families is interned, so its address tells it from others.
        if (text !== familiesAddress) {
            // CSS wants quotes round a name such as Press Start 2P.
            families = textAt(text, length).replace(/(^|,)\s*([^,"']*[^a-z\s,"'-][^,"']*)(?=,|$)/gi, '$1"$2"');
            familiesAddress = text;
        }
        font = `${italic ? "italic " : ""}${bold ? "bold " : ""}${size}px ${families}`;
    },
    measureLine(text: number, length: number, to: number): void {
        const line = textAt(text, length);
        const key = `${font}\n${line}`;
        let sizes = measured.get(key);
        if (!sizes) {
            const context = scratchContext();
            context.font = font;
            const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText(line);
            sizes = remember(measured, key, [width, fontBoundingBoxAscent, fontBoundingBoxDescent]);
        }
        doubles.set(sizes, to >> 3);
    },
    drawLine(
        text: number,
        length: number,
        x: number,
        y: number,
        color: number,
        lineWidth: number,
        rounded: number,
    ): void {
        // A canvas does not take its direction from a leading mark, as the core's layout expects. An embedding serves.
        const line = textAt(text, length).replace(/^\u200f/, "\u202b");
        if (targetFont !== font) {
            target.font = targetFont = font;
            target.textAlign = "left";
            target.textBaseline = "alphabetic";
        }
        useColor(color);
        if (!lineWidth) return target.fillText(line, x, y);
        target.strokeStyle = target.fillStyle;
        if (!rounded) return target.strokeText(line, x, y); // with the context's own line, as in Limn
        target.save();
        Object.assign(target, { lineWidth, lineJoin: "round" });
        target.strokeText(line, x, y);
        target.restore();
    },
};
