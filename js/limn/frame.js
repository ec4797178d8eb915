// Limn's stage. A frame shows the moment between two ticks, unless the game draws for itself: then each tick is painted
// in two parts, with the game's drawing between them.
import { guarded } from "../api/errors";
import { script } from "../api/generated/bindings";
import { isRunning } from "../browser/stage";
import { contentBox } from "../host/input";
import { readCanvas, scratch } from "../host/pixels";
import { Camera, syncCamera } from "./camera";
import { drawOn, forgetState, keepingState } from "./canvas2d";
import { post, readInput } from "./input";
import { attempt } from "./lenient";
import { page, shown, world } from "./page";
import { setWatched } from "./watch";
export const settings = {
    /** "auto" draws long runs of objects with WebGL where there is a GPU, or else in WebAssembly. */
    renderer: "auto",
};
/** The game's part in a tick, which js/limn/game.ts fills in. */
export const game = {
    update: (() => { }),
    /** Hands the engine what the game may have changed. */
    commit: (() => { }),
    afterStep: () => { },
    /** A canvas that lies beneath everything, at the world's origin. */
    underlay: () => undefined,
};
/** The canvas's pixels to each of the game's: the scale that is left on its context between ticks. */
export let pixelRatio = 1;
/** Each tick is painted by itself for so many more ticks, so that drawing which comes and goes does not judder. */
let handDrawnTicks = 0;
/** Of the tick in progress: where the camera was when the game began to draw. */
let tickNow;
const size = { width: 0, height: 0 };
function syncWorld(display) {
    const [width, height] = [display.canvas.width / pixelRatio, display.canvas.height / pixelRatio];
    if (width !== size.width || height !== size.height)
        world().scale(Math.round((size.width = width)) || 1, Math.round((size.height = height)) || 1);
    // A game may have put any object in the camera's place.
    if (!(display.camera instanceof Camera))
        display.camera = Object.assign(new Camera(), display.camera);
    syncCamera(display.camera);
}
export function readPixelRatio({ context }, evenInTick = false) {
    const { a, b, d } = CanvasRenderingContext2D.prototype.getTransform.call(context);
    if (!tickNow || evenInTick)
        pixelRatio = a === d && !b && a >= 1 / 16 && a <= 16 ? a : 1;
}
function pinCamera(context) {
    const { xAxis, yAxis, origin } = page().pinCamera();
    const [a, b, c, d, e, f] = [xAxis.x, xAxis.y, yAxis.x, yAxis.y, origin.x, origin.y].map((part) => part * pixelRatio);
    context.setTransform(a, b, c, d, e, f);
}
function paint({ context, canvas }, part, betweenTicks, isSeen) {
    const underlay = part !== "above" && game.underlay();
    shown.update();
    setWatched(context, false);
    const draw = () => {
        context.resetTransform();
        if (part === "beneath") {
            // The game has set these for what it is about to draw.
            Object.assign(context, {
                globalAlpha: 1,
                globalCompositeOperation: "source-over",
                shadowColor: "transparent",
                filter: "none",
            });
        }
        if (part !== "above")
            context.clearRect(0, 0, canvas.width, canvas.height);
        if (part === "beneath" || underlay)
            pinCamera(context);
        if (underlay)
            context.drawImage(underlay, 0, 0);
        context.resetTransform();
        const paintBy = (renderer) => (page().paint(part, betweenTicks, pixelRatio, isSeen, !context.imageSmoothingEnabled, renderer),
            true);
        // A canvas call that throws ends the painting, which the engine starts afresh each time.
        guarded(() => attempt("Limner.renderer", [], () => paintBy(settings.renderer)) ?? paintBy("auto"));
    };
    drawOn(context, () => keepingState(context, draw), part !== "above" && !underlay);
}
/** Call it before the game's first drawing call on a Display's context. */
export function beforeDrawing(display) {
    if (!tickNow || tickNow.camera || display !== shown.display)
        return;
    tickNow.camera = [display.camera.x, display.camera.y];
    setWatched(display.context, false);
    game.commit(display);
    paint(display, "beneath", false, true); // any tick may be the last, and so be seen
    pinCamera(display.context);
}
/** Whether a tick is in progress, and has drawn nothing yet. */
export const isBeforeDrawing = () => !!tickNow && !tickNow.camera;
function tick(display, runner, isSeen) {
    const { context } = display;
    readPixelRatio(display);
    shown.update();
    const now = (tickNow = {});
    let smooth = true;
    keepingState(context, () => {
        runner.tick(() => {
            ++display.frameNo;
            guarded(() => readInput(display));
            guarded(() => game.update(display));
            game.commit(display);
        });
        smooth = context.imageSmoothingEnabled; // a game that sets it in `update` means its images too
    });
    tickNow = undefined;
    context.imageSmoothingEnabled = smooth;
    shown.update();
    ++shown.changes;
    guarded(game.afterStep);
    handDrawnTicks = now.camera || page().hasOwnDrawing || game.underlay() ? 6 : Math.max(handDrawnTicks - 1, 0);
    if (handDrawnTicks === 0)
        return;
    // Replaced drawing must find the camera where the frame has it, though that has followed its target since.
    const { camera } = display;
    const [x, y] = [camera.x, camera.y];
    const [shownX, shownY] = now.camera ?? [x, y];
    shown.update = () => { };
    [camera.x, camera.y] = [shownX, shownY];
    paint(display, now.camera ? "above" : "all", false, isSeen || !isRunning);
    setWatched(context, true);
    if (camera.x === shownX)
        camera.x = x;
    if (camera.y === shownY)
        camera.y = y;
    shown.update = () => syncWorld(shown.display);
}
let overlay;
/** The overlay has a canvas of its own, so that it leaves no mark on the game's. */
function paintOverlay(canvas, isShown) {
    const box = isShown ? contentBox(canvas) : undefined;
    if (!box?.width || !box.height)
        return overlay?.remove();
    overlay ??= Object.assign(document.createElement("canvas"), { popover: "manual", className: "limner-overlay" });
    if (!overlay.isConnected)
        document.documentElement.append(overlay);
    overlay.togglePopover(true); // so that it shows above a canvas that fills the screen
    overlay.style.cssText = `all: initial; position: fixed; pointer-events: none; left: ${box.x}px; top: ${box.y}px;
        width: ${box.width}px; height: ${box.height}px`;
    const sharpness = Math.min(devicePixelRatio, 4096 / Math.max(box.width, box.height));
    const [width, height] = [box.width, box.height].map((side) => Math.ceil(side * sharpness));
    Object.assign(overlay, { width, height });
    drawOn(overlay.getContext("2d"), () => page().paintOverlay(width, height, box.height / world().height), true);
}
document.addEventListener("fullscreenchange", () => overlay?.remove()); // the last popover is on top
/** A save() and a restore() would cost as much as most drawing. What else it sets stays set, as under Limn. */
function drawOwn(object, ...[a, b, c, d, e, f]) {
    const context = shown.display?.context;
    if (a !== 1 || d !== 1 || b || c || e || f)
        context.setTransform(a, b, c, d, e, f);
    guarded(() => object.update?.(context));
    context.resetTransform();
    context.globalAlpha = 1;
    forgetState();
}
const stages = new WeakMap();
/** Makes a Display the one that shows the world, and gives its stage. */
export function show(display) {
    if (shown.display !== display)
        pixelRatio = 1;
    shown.display = display;
    shown.update = () => syncWorld(shown.display);
    page().drawOwn ??= drawOwn;
    const runner = new script.Runner(world());
    const stage = stages.get(display) ?? {
        display: world(),
        runner,
        canvas: () => display.canvas,
        toGame: (x, y) => ({ x: x / pixelRatio, y: y / pixelRatio }),
        pressesAnywhere: true,
        input: (event) => post(display, event),
        tick: (isSeen) => tick(display, runner, isSeen),
        paint() {
            readPixelRatio(display);
            if (handDrawnTicks === 0)
                paint(display, "all", isRunning, true);
            setWatched(display.context, true);
            display.fps = Math.round(page().endFrame()) || display.fps;
            if (overlay?.isConnected || runner.isOverlayShown)
                paintOverlay(display.canvas, runner.isOverlayShown);
        },
        picture() {
            this.paint();
            const { width, height } = display.canvas;
            const copy = scratch(width, height);
            copy.drawImage(display.canvas, 0, 0);
            return readCanvas(copy);
        },
    };
    stages.set(display, stage);
    return stage;
}
