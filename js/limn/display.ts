import { Camera } from "./camera";
import type { Component } from "./component";
import { core } from "./core";
import { areNumbers, choice, refuse, report } from "./faults";
// prettier-ignore
import {
    beforeDrawing, drawTickByTick, fitCanvas, isBeforeDrawing, isRunning, setTickRate, show, shown, startLoop, stopLoop,
    tickRate,
} from "./frame";
import { type Addable, place, sceneNumber } from "./scenes";
import { type Rows, TileMap } from "./tile_map";
import { setWatched, watch } from "./watch";

const sides = ["top", "bottom", "left", "right"] as const;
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

/** A canvas, and the loop that plays the game on it. A page has one world, which the Display that started last shows. */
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
        if (!isRunning()) show(this);
    }

    /** Call it before start() for 60 ticks a second in place of 50. */
    perform(): void {
        if (isRunning()) return;
        setTickRate(60);
        this.deltaTime = 1 / (this.fps = tickRate);
    }

    /** Puts the canvas first in `parent`, and starts the loop. */
    start(width = 480, height = 270, parent: Element | null = document.body): void {
        this.scale(width, height);
        const { canvas } = this;
        this.mapWidth ??= canvas.width;
        this.mapHeight ??= canvas.height;
        if (parent instanceof Node) parent.prepend(canvas);
        else if (document.body) document.body.prepend(canvas);
        else addEventListener("DOMContentLoaded", () => document.body.prepend(canvas));
        if (parent && !(parent instanceof Node)) refuse("display.start()", parent, "an element. Using the body");

        this.deltaTime = 1 / tickRate;
        show(this);
        fitCanvas();
        fake.fit(canvas);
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
        this.canvas.style.backgroundColor = color;
    }
    /** A gradient that runs towards a side. */
    lgradient(side: (typeof sides)[number], from: string, to: string): void {
        const css = `linear-gradient(to ${side}, ${from}, ${to})`;
        if (CSS.supports("background-image", css)) this.canvas.style.backgroundImage = css;
        else if (choice("lgradient()", side, sides) >= 0) refuse("lgradient()", `${from}, ${to}`, "two CSS colours");
    }
    rgradient(center: string, corners: string): void {
        this.canvas.style.backgroundImage = `radial-gradient(${center}, ${corners})`;
    }
    borderStyle(style: string): void {
        this.canvas.style.borderStyle = style;
    }
    borderSize(size: string | number): void {
        this.canvas.style.borderWidth = typeof size === "number" ? `${size}px` : size;
    }
    borderColor(color: string): void {
        this.canvas.style.borderColor = color;
    }
    fontColor(color: string): void {
        this.canvas.style.color = color;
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
    /** @internal Whether the game has drawn on its canvas. */
    drawnOn = false;
    #usedScenes = new Set<number>();

    constructor() {
        super();
        watch(this.context, () => {
            setWatched(this.context, false);
            drawTickByTick();
            this.drawnOn = true;
        });
    }

    /** It needs no starting. */
    override start(): void {}
    override add(object: Addable, scene: unknown = 0): void {
        this.#usedScenes.add(sceneNumber(scene));
        place("add", object, scene, true);
    }
    override remove(object: Addable, scene: unknown = 0): void {
        place("remove", object, scene, true);
    }
    /** Finds at once any that were moved into view from afar. Other changes show without it. */
    refresh(): void {
        core.refreshStatics();
    }

    /** @internal Limn's scenery goes with the map of the same number. Here a map without any leaves it be. */
    followMap(n: number): void {
        if (this.#usedScenes.has(n)) this.scene = n;
    }
    /** @internal */
    fit({ width, height }: HTMLCanvasElement): void {
        if (!this.drawnOn && this.canvas.width === 300 && this.canvas.height === 150) this.scale(width, height);
    }
}

export const fake = new StaticLayer();
