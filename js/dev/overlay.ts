// The F3 overlay of src/tools. It has a canvas of its own above the game's, on which it therefore leaves no mark.
import { Input } from "../host/input";
import { spellColor } from "../limn/colors";
import { core } from "../limn/core";
import { isRunning, shown } from "../limn/frame";
import { plugs } from "../limn/plugs";
import { realNow } from "./clock";
import { answeredBytes, dev, standIn } from "./core";
import { pictureBox, showPart } from "./panel";

/** As in src/script/dev/overlay_view.cpp. */
const enum Kind {
    Box,
    Circle,
    Polygon,
    Text,
}

const keys = ["F3", "F4", "F8", "F9"];

const sheet = document.createElement("canvas");
const context = sheet.getContext("2d") as CanvasRenderingContext2D;
// A popover, so that it shows above a canvas that fills the screen.
sheet.popover = "manual";
sheet.style.cssText = "position: fixed; margin: 0; padding: 0; border: 0; background: none; pointer-events: none";

function play(kind: Kind, lineWidth: number, values: Float64Array): void {
    const [x, y, size, height] = values;
    if (kind === Kind.Text) {
        context.font = `${size}px sans-serif`;
        context.textBaseline = "top";
        return context.fillText(new TextDecoder().decode(Uint8Array.from(values.subarray(3))), x, y);
    }
    context.beginPath();
    if (kind === Kind.Box) context.rect(x, y, size, height);
    if (kind === Kind.Circle) context.arc(x, y, Math.abs(size), 0, 2 * Math.PI);
    if (kind === Kind.Polygon) for (let i = 0; i < values.length; i += 2) context.lineTo(values[i], values[i + 1]);
    context.closePath();
    context.lineWidth = lineWidth;
    if (lineWidth > 0) context.stroke();
    else context.fill();
}

/** How far between two ticks the game's canvas was last painted. */
let progress = 1;

function draw(): void {
    const canvas = dev.isOverlayShown() ? shown?.canvas : undefined;
    const box = canvas && pictureBox(canvas);
    if (!canvas || !box?.width || !box.height || !canvas.width || !canvas.height) return sheet.remove();

    showPart(sheet);
    sheet.togglePopover(true);
    const { x, y, width, height } = box;
    Object.assign(sheet.style, { inset: `${y}px auto auto ${x}px`, width: `${width}px`, height: `${height}px` });
    const sharpness = Math.min(devicePixelRatio, 4096 / Math.max(width, height));
    const [across, down] = [width, height].map((side) => Math.ceil(side * sharpness));
    if (sheet.width !== across || sheet.height !== down) [sheet.width, sheet.height] = [across, down];
    context.reset();

    dev.drawOverlay(height / canvas.height, progress);
    const all = new Float64Array(answeredBytes().buffer);
    for (let at = 0; at < all.length;) {
        const [a, b, c, d, e, f, color, kind, lineWidth, count] = all.subarray(at, (at += 10));
        context.setTransform(across / canvas.width, 0, 0, down / canvas.height, 0, 0);
        context.transform(a, b, c, d, e, f);
        context.fillStyle = context.strokeStyle = spellColor(color);
        play(kind, lineWidth, all.subarray(at, (at += count)));
    }
}

function onKey(event: KeyboardEvent): void {
    const down = event.type === "keydown";
    if (!keys.includes(event.key) || (down && (event.altKey || event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    if (dev.overlayTakes(Input.Key, event.keyCode, down)) event.stopImmediatePropagation();
    if (!isRunning()) draw(); // no frame will
}

/** In milliseconds, since the last frame. */
const spent = { ticking: 0, drawing: 0 };

function endFrame(seconds: number): void {
    dev.noteFrame(seconds, spent.ticking / 1000, spent.drawing / 1000);
    spent.ticking = spent.drawing = 0;
    draw();
}

/** How many ticks are due after so many seconds, unless the overlay has paused the game. */
export const ticksDue = (seconds: number): number => (dev.isPaused() ? dev.takeSteps() : dev.ticksDue(seconds));

/** Call it before anything else listens to keys. The engine's own loop runs no ticks while `isDriven()`. */
export function useOverlay(isDriven: () => boolean): void {
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, true);
    addEventListener("blur", () => dev.overlayTakes(Input.FocusLost, 0, false));
    document.addEventListener("fullscreenchange", () => (sheet.remove(), draw())); // the last popover is on top

    const { paint } = core;
    standIn({
        ticksDue(seconds) {
            queueMicrotask(() => endFrame(seconds));
            return isDriven() ? 0 : ticksDue(seconds);
        },
        progress: () => (dev.isPaused() ? 1 : dev.progress()),
        step() {
            const start = realNow() - spent.drawing;
            dev.step();
            spent.ticking += realNow() - spent.drawing - start;
            for (const { figures } of plugs) dev.noteNetwork(...figures());
        },
        paint(part, between, ...rest) {
            const start = realNow();
            paint(part, (progress = between), ...rest);
            spent.drawing += realNow() - start;
        },
    });
}
