// Pixels on their way between a 2D canvas and the module.
import { canvasNoise, noiseCause, unread } from "./canvas_noise";
import { bytes, reply, textAt } from "./memory";
import { decodePng, isPng } from "./png";
import { printError } from "./system";

/** A context of a canvas that is on no page. */
export function scratch(width: number, height: number): CanvasRenderingContext2D {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Throws if the page may not read the canvas, or would be given only noise. */
export function readCanvas(context: CanvasRenderingContext2D): ImageData {
    if (canvasNoise() === "total") throw Error(noiseCause);
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

export const replyWithPixels = (pixels: Uint8ClampedArray): number => reply(new Uint8Array(pixels.buffer));

/** RGBA with straight alpha. Where a canvas would add noise, a PNG is decoded from its `file`. Throws as readCanvas(). */
export function pixelsOf(
    image: CanvasImageSource,
    width: number,
    height: number,
    file?: Uint8Array,
): Uint8ClampedArray {
    try {
        if (file && isPng(file) && canvasNoise() !== "none") return decodePng(file, width, height);
    } catch {
        // The browser has turned it by its EXIF tag, or mended it. Slight noise is better than no picture.
    }
    unread.images ||= canvasNoise() === "total";
    const context = scratch(width, height);
    context.drawImage(image, 0, 0, width, height);
    return readCanvas(context).data;
}

export function imageDataAt(address: number, width: number, height: number): ImageData {
    return new ImageData(new Uint8ClampedArray(bytes.buffer, address, 4 * width * height), width);
}

/** A data: URL of the module's pixels, whose alpha is straight. */
export function pngAddress(pixels: number, width: number, height: number): string {
    const context = scratch(width, height);
    context.putImageData(imageDataAt(pixels, width, height), 0, 0);
    return context.canvas.toDataURL();
}

export function savePng(name: number, size: number, pixels: number, width: number, height: number): void {
    if (canvasNoise() === "total") return printError(`cannot save ${textAt(name, size)}: ${noiseCause}`);
    const link = document.createElement("a");
    link.download = textAt(name, size);
    link.href = pngAddress(pixels, width, height);
    link.click();
}
