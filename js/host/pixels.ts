// Pixels on their way between a 2D canvas and the module.
import { bytes, reply, textAt } from "./memory";

/** A context of a canvas that is on no page. */
export function scratch(width: number, height: number): CanvasRenderingContext2D {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

export function replyWithPixels(context: CanvasRenderingContext2D, width: number, height: number): number {
    return reply(new Uint8Array(context.getImageData(0, 0, width, height).data.buffer));
}

/** Throws if the page may not read the image. */
export function replyWithImage(image: CanvasImageSource, width: number, height: number): number {
    const context = scratch(width, height);
    context.drawImage(image, 0, 0, width, height);
    return replyWithPixels(context, width, height);
}

export function imageDataAt(address: number, width: number, height: number): ImageData {
    return new ImageData(new Uint8ClampedArray(bytes.buffer, address, 4 * width * height), width);
}

export function savePng(name: number, size: number, pixels: number, width: number, height: number): void {
    const context = scratch(width, height);
    context.putImageData(imageDataAt(pixels, width, height), 0, 0);
    const link = document.createElement("a");
    link.download = textAt(name, size);
    link.href = context.canvas.toDataURL();
    link.click();
}
