import { report, World } from "../api/generated/bindings";
import { isRunning, stage, start, stop, takeStage } from "../browser/stage";
import { Camera } from "./camera";
import { cssLength } from "./component";
import { beforeDrawing, isBeforeDrawing, pixelRatio, readPixelRatio, show } from "./frame";
import { areNumbers, refuse } from "./lenient";
import { page, shown, world } from "./page";
import { place, sceneNumber } from "./scenes";
import { TileMap, tileHooks } from "./tile_map";
import { setWatched, watch } from "./watch";
let tickRate = 50;
/** `display` and `fake` have these in common. */
const tileMembers = {
    map: [],
    tile: [],
    mapWidth: undefined,
    mapHeight: undefined,
    tileFace: undefined,
};
/** Of the static layer. */
const usedScenes = new Set();
let drawnOn = false;
/** An empty value takes the style off. */
function setStyle({ canvas }, name, value) {
    value = String(value);
    if (!value || CSS.supports(name, value))
        canvas.style.setProperty(name, value);
    else
        refuse(`the canvas's ${name}`, value, "what CSS allows");
}
/** A canvas, and the loop that plays on it. A page has one world, which the Display that started last shows. */
export class Display {
    canvas = document.createElement("canvas");
    /** In world coordinates during `update`. */
    context = this.canvas.getContext("2d");
    camera = new Camera();
    /** Only this scene moves and draws. */
    scene = 0;
    /** By keyCode: true while down. Write false to use a press up. */
    keys = [];
    /** Where in the world the mouse or a finger is pressed. */
    x = false;
    y = false;
    /** Frames shown in the last second. */
    fps = tickRate;
    /** How many ticks have run. */
    frameNo = 0;
    /** The length of a tick, in seconds. */
    deltaTime = 1 / tickRate;
    /** A module has no global `update`, so this is called in its place. */
    onUpdate;
    /** Limn's, and without effect. */
    clearMargin = [0, 0];
    once = true;
    constructor() {
        if (new.target === StaticLayer)
            return;
        watch(this.context, () => beforeDrawing(this));
        // Or a finger that slid would start to scroll the page, which ends its press. A game may overwrite a style.
        this.canvas.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), {
            passive: false,
        });
        if (!isRunning)
            this.addEventListeners();
    }
    /** The engine's own Display for this page's world, with its timers, queries and drawing calls. */
    get limner() {
        return world();
    }
    /** Gives this Display the page's input. start() does so too. */
    addEventListeners() {
        takeStage(show(this));
    }
    /** Call it before start() for 60 ticks a second in place of 50. */
    perform() {
        if (isRunning)
            return;
        page().setTickRate((tickRate = 60));
        this.deltaTime = 1 / (this.fps = tickRate);
    }
    /** Puts the canvas first in `parent`, and starts the loop. */
    start(width = 480, height = 270, parent, options) {
        if (parent && Object.getPrototypeOf(parent) === Object.prototype)
            [parent, options] = [null, parent];
        this.addEventListeners();
        this.scale(width, height);
        const { canvas } = this;
        this.mapWidth ??= canvas.width / pixelRatio;
        this.mapHeight ??= canvas.height / pixelRatio;
        const { pixelRatio: ratio = 1, supersample = 1, pixelArt, alpha } = options ?? {};
        if (ratio * supersample !== 1)
            this.setPixelRatio(ratio * supersample);
        if (pixelArt)
            this.setPixelArt(true);
        if (alpha === false)
            this.backgroundColor("black");
        if (parent && !("prepend" in Object(parent)))
            parent = refuse("display.start()", parent, "an element. Using the body");
        parent ||= document.body;
        if (parent)
            parent.prepend(canvas);
        else
            addEventListener("DOMContentLoaded", () => document.body.prepend(canvas));
        // Unless the game has made use of it, the static layer's canvas still has a new one's size.
        if (!drawnOn && fake.canvas.width === 300 && fake.canvas.height === 150)
            fake.scale(canvas.width, canvas.height);
        ani();
    }
    /** Gives the canvas so many pixels for each of the game's, at the same size on the page. */
    setPixelRatio(ratio) {
        const { canvas, context } = this;
        const [width, height] = [canvas.width / pixelRatio, canvas.height / pixelRatio];
        if (!(ratio >= 1 / 16 && ratio <= 16))
            return refuse("setPixelRatio()", ratio, "a number from 1/16 to 16");
        Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
        CanvasRenderingContext2D.prototype.setTransform.call(context, new DOMMatrix().scale(ratio));
        readPixelRatio(this, true);
        this.scale(width, height);
    }
    setPixelArt(isOn = true) {
        this.context.imageSmoothingEnabled = !isOn;
        this.canvas.style.imageRendering = isOn ? "pixelated" : "";
    }
    /** Ends the loop after this tick. */
    stop() {
        if (this === shown.display && stage?.display === world())
            stop();
    }
    clear() {
        if (this === shown.display && isBeforeDrawing())
            return; // every frame starts clear
        const { context, canvas } = this;
        context.save();
        context.resetTransform();
        context.clearRect(0, 0, canvas.width, canvas.height);
        context.restore();
    }
    /** Resizes the canvas. */
    scale(width, height) {
        const size = [width, height];
        if (!areNumbers("the canvas's size", size))
            return;
        if (!size.every((side) => side >= 1 && side <= World.maxSide))
            return report(`the canvas's size was given ${size.join("x")}; expected sides from 1 to ${World.maxSide}`);
        const smooth = this.context.imageSmoothingEnabled;
        const ratio = this === shown.display ? pixelRatio : 1;
        [this.canvas.width, this.canvas.height] = size.map((side) => (ratio === 1 ? side : Math.round(side * ratio)));
        CanvasRenderingContext2D.prototype.scale.call(this.context, ratio, ratio);
        this.context.imageSmoothingEnabled = smooth;
    }
    fullScreen() {
        if (!document.fullscreenEnabled)
            return report("fullScreen() did nothing: this browser or frame does not allow it");
        this.canvas.requestFullscreen().catch(({ message }) => report(`fullScreen() was refused: ${message}`));
    }
    exitScreen() {
        if (document.fullscreenElement)
            void document.exitFullscreen();
    }
    /** Puts an object at the end of a scene, unless it is there already. It may be in several. */
    add(object, scene = 0) {
        place("add", object, scene, false);
    }
    /** Takes an object out of one scene. Its destroy() takes it out of all. */
    remove(object, scene = 0) {
        place("remove", object, scene, false);
    }
    /** Makes `tileFace` from `map` and `tile`. Its show() puts it on screen. */
    tileMap() {
        const { width, height } = shown.display ? (shown.update(), world()) : this.canvas;
        this.tileFace = new TileMap(this, this.map, this.tile, this.mapWidth ?? width, this.mapHeight ?? height);
    }
    backgroundColor(color) {
        setStyle(this, "background-color", color);
    }
    /** A gradient that runs towards a side. */
    lgradient(side, from, to) {
        setStyle(this, "background-image", `linear-gradient(to ${[side, from, to].map(String)})`);
    }
    rgradient(center, corners) {
        setStyle(this, "background-image", `radial-gradient(${[center, corners].map(String)})`);
    }
    borderStyle(style) {
        setStyle(this, "border-style", style);
    }
    borderSize(size) {
        setStyle(this, "border-width", cssLength(size));
    }
    borderColor(color) {
        setStyle(this, "border-color", color);
    }
    fontColor(color) {
        setStyle(this, "color", color);
    }
}
for (const name in tileMembers) {
    Object.defineProperty(Display.prototype, name, {
        configurable: true,
        get: () => tileMembers[name],
        set: (value) => (tileMembers[name] = value),
    });
}
/** Scenery: objects that make no motion of their own, and cost nothing while out of view. */
export class StaticLayer extends Display {
    /** Drawn beneath the tiles. */
    bgComm = null;
    constructor() {
        super();
        watch(this.context, () => {
            setWatched(this.context, false);
            drawnOn = true;
        });
    }
    /** It needs no starting. */
    start() { }
    add(object, scene = 0) {
        usedScenes.add(sceneNumber(scene));
        place("add", object, scene, true);
    }
    remove(object, scene = 0) {
        place("remove", object, scene, true);
    }
    /** Finds at once any that were moved into view from afar. Other changes show without it. */
    refresh() {
        world().fake.refresh();
    }
}
export const fake = new StaticLayer();
// Limn's scenery goes with the map of the same number. Here a map without any leaves it be.
tileHooks.onShow = (n) => usedScenes.has(n) && (fake.scene = n);
/** Starts the loop of the Display that has the page's input. A plug-in that replaces start() calls it. */
export function ani() {
    const display = shown.display;
    if (!display)
        return report("ani() did nothing: the game has no Display");
    display.deltaTime = 1 / tickRate;
    readPixelRatio(display);
    shown.update();
    start(show(display));
}
/** @internal The static layer's canvas, if the game has drawn on it. */
export const underlay = () => drawnOn && fake.canvas.width * fake.canvas.height > 0 ? fake.canvas : undefined;
