// The imports of src/platform/web/window.cpp: a canvas that fills the element #game, pixel for pixel of the screen.
import { useContext } from "../host/gl";
import { refuse, reply, textAt } from "../host/memory";
import { imageDataAt } from "./assets";
import { element } from "./status";

/** A canvas keeps its first kind of context, so each window is a new one. */
export let canvas = document.createElement("canvas");
let gl: WebGL2RenderingContext | null = null;
let plain: CanvasRenderingContext2D | null = null;
let restored = false;
let awaitsFullScreen = false;
const touchScreen = matchMedia("(pointer: coarse)");

/** Call before each frame: a new size clears the canvas. */
export function fitCanvas(): void {
    const box = canvas.getBoundingClientRect();
    // A browser rounds each edge to a pixel, and not the length between them.
    const pixels = (from: number, to: number): number =>
        Math.max(Math.round(to * devicePixelRatio) - Math.round(from * devicePixelRatio), 1);
    const [width, height] = [pixels(box.left, box.right), pixels(box.top, box.bottom)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function openCanvas(wantsGl: number): number {
    canvas = document.createElement("canvas");
    gl = wantsGl ? canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false }) : null;
    plain = wantsGl ? null : canvas.getContext("2d", { alpha: false });
    if (wantsGl && !gl) return refuse("this browser gives no WebGL 2");
    if (gl) useContext(gl);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // which asks for it back
    canvas.addEventListener("webglcontextrestored", () => (restored = true));
    return reply("");
}

function takeRestoredContext(): boolean {
    if (!restored || !gl) return false;
    restored = false;
    useContext(gl);
    return true;
}

/** A browser allows it only just after a key or a tap, so a request that is refused waits for the next. */
async function enterFullScreen(): Promise<void> {
    if (!awaitsFullScreen || !document.fullscreenEnabled || !navigator.userActivation.isActive) return;
    awaitsFullScreen = false;
    await document.documentElement.requestFullscreen();
}

for (const type of ["keyup", "pointerup"]) addEventListener(type, enterFullScreen);

export const screenImports = {
    openCanvas,
    takeRestoredContext,
    showCanvas(): void {
        element("#game").replaceChildren(canvas);
        fitCanvas();
    },
    limitCanvas(width: number, height: number): void {
        Object.assign(canvas.style, { maxWidth: `${width}px`, maxHeight: `${height}px` });
    },
    canvasWidth: (): number => canvas.width,
    canvasHeight: (): number => canvas.height,
    presentPixels: (pixels: number, width: number, height: number): void =>
        plain?.putImageData(imageDataAt(pixels, width, height), 0, 0),
    isContextLost: (): boolean => !!gl?.isContextLost(),
    isHandheld: (): boolean => touchScreen.matches,
    setTitle(text: number, size: number): void {
        document.title = textAt(text, size);
    },
    setFullScreen(on: number): void {
        awaitsFullScreen = !!on;
        if (on) void enterFullScreen();
        else if (document.fullscreenElement) void document.exitFullscreen();
    },
    isFullScreen: (): boolean => !!document.fullscreenElement,
};
