import { Camera } from "./camera";
import { type Component, cssLength } from "./component";
import { core } from "./core";
import { areNumbers, refuse, report } from "./faults";
// prettier-ignore
import {
    beforeDrawing, drawTickByTick, fitCanvas, isBeforeDrawing, isRunning, setTickRate, show, shown, startLoop, stopLoop,
    tickRate,
} from "./frame";
import { type Addable, place, sceneNumber } from "./scenes";
import { type Rows, TileMap } from "./tile_map";
import { setWatched, watch } from "./watch";

/** World::maxSide. */
const longestSide = 16384;

/** `display` and `fake` have these in common. */
const tileMembers: Record<string, unknown> = {
    map: [],
    tile: [],
    mapWidth: undefined,
    mapHeight: undefined,
    tileFace: undefined,
};

/** Of the static layer. */
const usedScenes = new Set<number>();
let drawnOn = false;

/** An empty value takes the style off. */
function setStyle({ canvas }: Display, name: string, value: string): void {
    value = String(value);
    if (!value || CSS.supports(name, value)) canvas.style.setProperty(name, value);
    else refuse(`the canvas's ${name}`, value, "what CSS allows");
}

/** A canvas, and the loop that plays on it. A page has one world, which the Display that started last shows. */
export class Display {
    canvas = document.createElement("canvas");
    /** In world coordinates during `update`. */
    context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    camera = new Camera();
    /** Only this scene moves and draws. */
    scene: number | string = 0;
    /** By keyCode: true while down. Write false to use a press up. */
    keys: boolean[] = [];
    /** Where in the world the mouse or a finger is pressed. */
    x: number | false = false;
    y: number | false = false;
    /** Frames shown in the last second. */
    fps = tickRate;
    /** How many ticks have run. */
    frameNo = 0;
    /** The length of a tick, in seconds. */
    deltaTime = 1 / tickRate;
    /** A module has no global `update`, so this is called in its place. */
    onUpdate: ((dt: number) => void) | undefined;
    /** Limn's, and without effect. */
    clearMargin = [0, 0];
    once = true;

    /** Rows of tile ids, 0 being none. */
    declare map: Rows;
    /** The templates: the first is id 1. */
    declare tile: Component[];
    declare mapWidth: number;
    declare mapHeight: number;
    declare tileFace: TileMap;

    constructor() {
        if (new.target === StaticLayer) return;
        watch(this.context, () => beforeDrawing(this));
        // Or a finger that slid would start to scroll the page, which ends its press. A game may overwrite a style.
        this.canvas.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), {
            passive: false,
        });
        if (!isRunning()) show(this);
    }

    /** Call it before start() for 60 ticks a second in place of 50. */
    perform(): void {
        if (isRunning()) return;
        setTickRate(60);
        this.deltaTime = 1 / (this.fps = tickRate);
    }

    /** Puts the canvas first in `parent`, and starts the loop. */
    start(width = 480, height = 270, parent?: Element | null): void {
        this.scale(width, height);
        const { canvas } = this;
        this.mapWidth ??= canvas.width;
        this.mapHeight ??= canvas.height;
        if (parent && !parent.prepend) parent = refuse("display.start()", parent, "an element. Using the body");
        parent ||= document.body;
        if (parent) parent.prepend(canvas);
        else addEventListener("DOMContentLoaded", () => document.body.prepend(canvas));

        this.deltaTime = 1 / tickRate;
        show(this);
        fitCanvas();
        // Unless the game has made use of it, the static layer's canvas still has a new one's size.
        if (!drawnOn && fake.canvas.width === 300 && fake.canvas.height === 150)
            fake.scale(canvas.width, canvas.height);
        startLoop();
    }
    /** Ends the loop after this tick. */
    stop(): void {
        if (this === shown) stopLoop();
    }
    clear(): void {
        if (this === shown && isBeforeDrawing()) return; // every frame starts clear
        const { context, canvas } = this;
        context.save();
        context.resetTransform();
        context.clearRect(0, 0, canvas.width, canvas.height);
        context.restore();
    }
    /** Resizes the canvas. */
    scale(width: number, height: number): void {
        const size = [width, height];
        if (!areNumbers("the canvas's size", size)) return;
        if (!size.every((side) => side >= 1 && side <= longestSide))
            return report(`the canvas's size was given ${size.join("x")}; expected sides from 1 to ${longestSide}`);
        const smooth = this.context.imageSmoothingEnabled;
        [this.canvas.width, this.canvas.height] = size;
        this.context.imageSmoothingEnabled = smooth;
    }
    fullScreen(): void {
        if (!document.fullscreenEnabled)
            return report("fullScreen() did nothing: this browser or frame does not allow it");
        this.canvas.requestFullscreen().catch(({ message }: Error) => report(`fullScreen() was refused: ${message}`));
    }
    exitScreen(): void {
        if (document.fullscreenElement) void document.exitFullscreen();
    }

    /** Puts an object at the end of a scene, unless it is there already. It may be in several. */
    add(object: Addable, scene: unknown = 0): void {
        place("add", object, scene, false);
    }
    /** Takes an object out of one scene. Its destroy() takes it out of all. */
    remove(object: Addable, scene: unknown = 0): void {
        place("remove", object, scene, false);
    }

    /** Makes `tileFace` from `map` and `tile`. Its show() puts it on screen. */
    tileMap(): void {
        const { width, height } = (shown ?? this).canvas;
        this.tileFace = new TileMap(this, this.map, this.tile, this.mapWidth ?? width, this.mapHeight ?? height);
    }

    backgroundColor(color: string): void {
        setStyle(this, "background-color", color);
    }
    /** A gradient that runs towards a side. */
    lgradient(side: "top" | "bottom" | "left" | "right", from: string, to: string): void {
        setStyle(this, "background-image", `linear-gradient(to ${[side, from, to].map(String)})`);
    }
    rgradient(center: string, corners: string): void {
        setStyle(this, "background-image", `radial-gradient(${[center, corners].map(String)})`);
    }
    borderStyle(style: string): void {
        setStyle(this, "border-style", style);
    }
    borderSize(size: string | number): void {
        setStyle(this, "border-width", cssLength(size));
    }
    borderColor(color: string): void {
        setStyle(this, "border-color", color);
    }
    fontColor(color: string): void {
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
    bgComm: Component | null = null;

    constructor() {
        super();
        watch(this.context, () => {
            setWatched(this.context, false);
            drawTickByTick();
            drawnOn = true;
        });
    }

    /** It needs no starting. */
    override start(): void {}
    override add(object: Addable, scene: unknown = 0): void {
        usedScenes.add(sceneNumber(scene));
        place("add", object, scene, true);
    }
    override remove(object: Addable, scene: unknown = 0): void {
        place("remove", object, scene, true);
    }
    /** Finds at once any that were moved into view from afar. Other changes show without it. */
    refresh(): void {
        core.refreshStatics();
    }
}

export const fake = new StaticLayer();

/** @internal Limn's scenery goes with the map of the same number. Here a map without any leaves it be. */
export function followMap(n: number): void {
    if (usedScenes.has(n)) fake.scene = n;
}

/** @internal The static layer's canvas, if the game has drawn on it. */
export const underlay = (): HTMLCanvasElement | undefined =>
    drawnOn && fake.canvas.width * fake.canvas.height > 0 ? fake.canvas : undefined;
