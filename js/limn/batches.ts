// The imports of src/script/compositor.cpp, which bring what the gl and cpu renderers drew onto the game's canvas.
import { useContext } from "../host/gl";
import { bytes } from "../host/memory";
import { attempt, core } from "./core";
import { report } from "./faults";
import { currentTarget, takeBlank } from "./sketch";

let gl: WebGL2RenderingContext | null | undefined;
/** What the core has been asked to do with this context: 1 if it was to take it even if emulated. */
let askedWith: number | undefined;
let glServes = false;
let spare: OffscreenCanvasRenderingContext2D | undefined;

function makeGl(): WebGL2RenderingContext | null {
    const canvas = document.createElement("canvas");
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => (askedWith = undefined));
    return canvas.getContext("webgl2", { antialias: false, depth: false });
}

/** Setting a canvas's size costs a new one, even if it is the same. */
function resize(canvas: HTMLCanvasElement | OffscreenCanvas, width: number, height: number): void {
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
}

export const batchImports = {
    openGl(width: number, height: number, evenIfEmulated: number): boolean {
        if (gl === undefined) gl = makeGl();
        if (!gl || gl.isContextLost()) return false;
        if (askedWith !== evenIfEmulated) {
            askedWith = evenIfEmulated;
            glServes = false;
            useContext(gl);
            const failure = attempt(() => (glServes = !!core.startGl(evenIfEmulated)));
            if (failure) report(`drawing without WebGL: ${failure.message}`);
        }
        if (glServes) resize(gl.canvas, width, height);
        return glServes;
    },
    showGl(): void {
        takeBlank();
        currentTarget().drawImage((gl as WebGL2RenderingContext).canvas, 0, 0);
    },
    /** They have straight alpha. */
    showPixels(address: number, x: number, y: number, width: number, height: number): void {
        const target = currentTarget();
        const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer, address, width * height * 4), width);
        if (takeBlank()) return target.putImageData(pixels, x, y);
        spare ??= new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
        resize(spare.canvas, target.canvas.width || 1, target.canvas.height || 1);
        spare.putImageData(pixels, 0, 0);
        target.drawImage(spare.canvas, 0, 0, width, height, x, y, width, height);
    },
};
