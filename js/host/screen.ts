// The imports of src/platform/web/window.cpp: a canvas that has a pixel for each of the screen's.
import { warnOfUnread } from "./canvas_noise";
import { openContext, useContext } from "./gl";
import { refuse, reply, textAt } from "./memory";
import { imageDataAt, pngAddress } from "./pixels";

/** One Window's part of the page. */
export class Screen {
    /** A canvas keeps its first kind of context, so each try at opening makes a new one. */
    canvas = document.createElement("canvas");
    gl: WebGL2RenderingContext | null = null;
    plain: CanvasRenderingContext2D | null = null;
    isRestored = false;

    /** `place` puts the canvas on the page, and gives the element that is to fill the screen in full-screen mode. */
    constructor(readonly place: (canvas: HTMLCanvasElement) => Element) {}

    /** Directs the imports to it. Call it before each frame, and never after: a new size clears the canvas. */
    use(): void {
        // eslint-disable-next-line @typescript-eslint/no-this-alias
        screen = this;
        if (this.gl) useContext(this.gl);
        if (!this.canvas.isConnected) return;
        warnOfUnread(!!this.gl);
        const box = this.canvas.getBoundingClientRect();
        // A browser rounds each edge to a pixel, and not the length between them.
        const pixels = (from: number, to: number): number =>
            Math.min(Math.max(Math.round(to * devicePixelRatio) - Math.round(from * devicePixelRatio), 1), 16384);
        const [width, height] = [pixels(box.left, box.right), pixels(box.top, box.bottom)];
        if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    }
}

let screen: Screen;
let fullScreenElement: Element | undefined;
let awaitsFullScreen = false;

function openCanvas(wantsGl: number): number {
    const own = screen;
    const canvas = (own.canvas = document.createElement("canvas"));
    own.gl = wantsGl ? openContext(canvas, false) : null;
    own.plain = wantsGl ? null : canvas.getContext("2d", { alpha: false });
    if (wantsGl && !own.gl) return refuse("this browser gives no WebGL 2");
    own.use();
    canvas.addEventListener("webglcontextrestored", () => (own.isRestored = true));
    return reply("");
}

/** A browser allows it only just after a key or a tap, so a request that is refused waits for the next. */
async function enterFullScreen(): Promise<void> {
    if (!awaitsFullScreen || !document.fullscreenEnabled || !navigator.userActivation.isActive) return;
    awaitsFullScreen = false;
    await fullScreenElement?.requestFullscreen();
}

export const screenImports = {
    openCanvas,
    takeRestoredContext(): boolean {
        const { isRestored } = screen;
        screen.isRestored = false;
        return isRestored;
    },
    showCanvas(): void {
        fullScreenElement = screen.place(screen.canvas);
        screen.use();
    },
    limitCanvas(width: number, height: number): void {
        Object.assign(screen.canvas.style, { maxWidth: `${width}px`, maxHeight: `${height}px` });
    },
    canvasWidth: (): number => screen.canvas.width,
    canvasHeight: (): number => screen.canvas.height,
    presentPixels: (pixels: number, width: number, height: number): void =>
        screen.plain?.putImageData(imageDataAt(pixels, width, height), 0, 0),
    isContextLost: (): boolean => !!screen.gl?.isContextLost(),
    isHandheld: (): boolean => matchMedia("(pointer: coarse)").matches,
    setTitle(text: number, size: number): void {
        document.title = textAt(text, size);
    },
    setIcon(pixels: number, width: number, height: number): void {
        const href = pngAddress(pixels, width, height);
        for (const old of document.querySelectorAll("link[rel~=icon]")) old.remove();
        document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href }));
    },
    setFullScreen(on: number): void {
        awaitsFullScreen = !!on;
        for (const type of ["keyup", "pointerup"]) addEventListener(type, enterFullScreen);
        if (on) void enterFullScreen();
        else if (document.fullscreenElement) void document.exitFullscreen();
    },
    isFullScreen: (): boolean => !!document.fullscreenElement,
};
