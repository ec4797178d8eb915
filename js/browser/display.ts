// The members of js/api/shims.ts that need a page: running a Display, and loading its files.
import { extend } from "../api/extend";
import { whenIdle } from "../api/calls";
import { describe, inNameOf, refuse } from "../api/checks";
import { Display, Image, script, type Shader, type TileMap, type Update } from "../api/generated/bindings";
import { attachmentsOf } from "../api/handle";
import type { DisplayShims } from "../api/shims";
import { forgetWrites, writes } from "../api/writes";
import { pixelsOf, readCanvas, scratch } from "../host/pixels";
import { Screen } from "../host/screen";
import { toolsAreOn } from "../host/system";
import { jsonOf, loadDataFile, textOf } from "./data_files";
import { loadHooks, withFiles } from "./files";
import { loadFontFile } from "./fonts";
import { type Drawable, pictureNamed } from "./pictures";
import { preload, unload } from "./preload";
import { isRunning, type Stage, stage, start, stop, usePads } from "./stage";

const screens = new WeakMap<Display, Screen>();

const containerOf = ({ parent }: Display): Element => parent ?? document.body ?? document.documentElement;

/** Clear of a phone's notch and its home bar. */
const inSafeArea = `position: fixed;
    inset: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
    width: calc(100% - env(safe-area-inset-left) - env(safe-area-inset-right));
    height: calc(100% - env(safe-area-inset-top) - env(safe-area-inset-bottom))`;

function place(display: Display, canvas: HTMLCanvasElement): Element {
    const { parent, width, height } = display;
    // In a parent with no height of its own, the canvas takes the game's proportions.
    canvas.style.cssText += `display: block; width: 100%; height: 100%; margin: auto; touch-action: none;
        image-rendering: pixelated; ${parent ? `aspect-ratio: ${width} / ${height}` : inSafeArea}`;
    for (const type of ["wheel", "contextmenu"] as const)
        canvas.addEventListener(
            type,
            (event) => event.ctrlKey || (parent && type === "wheel") || event.preventDefault(),
            { passive: false },
        );
    containerOf(display).prepend(canvas);
    return parent ?? document.documentElement;
}

function screenOf(display: Display): Screen {
    if (!screens.has(display)) screens.set(display, new Screen((canvas) => place(display, canvas)));
    return screens.get(display) as Screen;
}

function stageOf(
    display: Display,
    update: Update | undefined,
    onStop: () => void,
    onFailure: (error: Error) => void,
): Stage {
    const runner = new script.Runner(display);
    return {
        display,
        runner,
        canvas: () => screenOf(display).canvas,
        toGame: (x, y) => runner.toCanvas({ x, y }),
        pressesAnywhere: false,
        input: (event) => runner.input(event),
        tick(): void {
            whenIdle.add(forgetWrites); // before the other chores, which may run the game's code
            runner.tick(update as Update);
        },
        paint(): void {
            try {
                screenOf(display).use();
                const { mayHaveHappened } = writes;
                forgetWrites();
                runner.present(mayHaveHappened);
            } catch (error) {
                onFailure(Error(`cannot show the game: ${(error as Error).message}`));
                stop();
            }
        },
        picture(): ImageData {
            this.paint();
            const { x, y, width, height } = runner.viewport;
            const copy = scratch(display.width, display.height);
            copy.imageSmoothingEnabled = false;
            copy.drawImage(this.canvas(), x, y, width, height, 0, 0, display.width, display.height);
            return readCanvas(copy);
        },
        onStop,
        onReplaced: () => display.parent || display.element?.remove(), // or it would cover the next
    };
}

/** Shows a frame of a display that has yet to run. A failure is left for run() to tell. */
function paintUnlessRunning(display: Display): void {
    if (stage?.display === display && (isRunning || !screens.has(display))) return; // Limn's has a canvas of its own
    try {
        screenOf(display).use();
        new script.Runner(display).present();
    } catch {
        // The files load all the same.
    }
}

/** Gives a failure the file's name. */
function explaining<T>(what: string, path: string, load: Promise<T>): Promise<T> {
    return load.catch((cause: Error) => {
        throw cause instanceof TypeError ? cause : Error(`cannot load the ${what} ${describe(path)}: ${cause.message}`);
    });
}

/** `given` stands in for files, as withFiles() has it. */
export function loadMap(
    display: Display,
    path: string,
    onlyIn?: number,
    given?: Record<string, string>,
): Promise<TileMap> {
    const read = (): TileMap =>
        inNameOf("Display.loadMap()", () => script.readMap(display, path, onlyIn, toolsAreOn()));
    return explaining(
        "map",
        path,
        withFiles(read, (early) => early.destroy(), given),
    );
}

extend(Display, {
    run(update) {
        if (update !== undefined && typeof update !== "function") refuse("Display.run()", update, "a function");
        if (this.parent && !(this.parent instanceof Element)) refuse("Display.parent", this.parent, "an element");
        if (this.element?.style.display && !this.element.isConnected) containerOf(this).prepend(this.element);
        return new Promise((resolve, reject) => {
            start(stageOf(this, update, resolve, reject));
            usePads();
        });
    },
    get element() {
        return screens.get(this)?.canvas;
    },
    loadMap(path, onlyIn) {
        return loadMap(this, path, onlyIn);
    },
    loadSheet: (path) =>
        explaining(
            "sheet",
            path,
            withFiles(() => inNameOf("Display.loadSheet()", () => script.readSheet(path))),
        ),
    loadShader: (path) =>
        explaining(
            "shader",
            path,
            withFiles(() => inNameOf("Display.loadShader()", () => script.readShader(path) as Shader)),
        ),
    async loadImage(path) {
        const image = new Image(path);
        const picture = pictureNamed(path);
        if (picture.loading) await loadHooks.note(picture.loading);
        if (picture.failed) throw Error(`cannot load the image ${describe(path)}: it is missing, or is not an image`);
        return image;
    },
    async loadFont(path) {
        const font = inNameOf("Display.loadFont()", () => script.outlineFont(path));
        if (font) return explaining("font", path, loadHooks.note(loadFontFile(path))).then(() => font);
        return explaining(
            "font",
            path,
            withFiles(() => script.readFont(this, path)),
        );
    },
    loadText: (path, onChange) => loadDataFile("Display.loadText()", path, textOf, onChange),
    loadBytes: (path, onChange) => loadDataFile("Display.loadBytes()", path, (bytes) => bytes.slice(), onChange),
    loadJson: <T>(path: string, onChange?: (value: T) => void) =>
        loadDataFile("Display.loadJson()", path, (bytes) => jsonOf(bytes) as T, onChange),
    preload(paths, onProgress) {
        return preload(this, paths, onProgress, () => paintUnlessRunning(this));
    },
    unload(path) {
        unload(this, path);
    },
} satisfies DisplayShims & ThisType<Display>);

// Each of these may draw on the display's own screen.
for (const name of ["frame", "picture", "screenshot"] as const) {
    const own = Display.prototype[name];
    extend(Display, {
        [name](...args: unknown[]): unknown {
            screenOf(this).use();
            return Reflect.apply(own, this, args);
        },
    });
}

/** An Image with a copy of the pixels that a canvas, a loaded img or an ImageBitmap has now. */
export function imageFrom(source: Drawable): Image {
    const { width, height } = Object(source);
    if (!(width > 0 && height > 0)) refuse("imageFrom()", source, "a canvas, or an image that has loaded");
    const data = pixelsOf(source, width, height);
    const image = new Image(width, height, data);
    // The garbage collector cannot see the core's copy. This much untouched memory tells it what the Image weighs.
    attachmentsOf(image).set(imageFrom, new ArrayBuffer(data.length));
    return image;
}
