// The members that are written by hand, since C++ has them as templates or cannot wait for a file. The generator adds
// each interface NameShims to the class Name. js/api/index.ts and js/browser/display.ts implement them.
import type {
    Color,
    Component,
    Font,
    Group,
    Image,
    Light,
    Point,
    Shader,
    SoundManagerFileInit,
    SpriteSheet,
    TileMap,
    TimerId,
    TimerOptions,
    TweenOptions,
    ui,
    Update,
} from "./generated/bindings";

export type { ClientShims, RoomShims, SharedShims } from "./net_shims";

/** A class of components. */
export type ComponentClass<T extends Component, Arguments extends unknown[] = never> = new (...args: Arguments) => T;

/** The new values that a tween can give to an object's numbers and colours. */
export type TweenTargets<T> = {
    [Name in keyof T as T[Name] extends number | string | Color | null ? Name : never]?: T[Name] extends number
        ? number
        : Color | string;
};

/** A tween that has started. Awaiting it waits until it arrives, and for ever if it is cancelled or replaced. */
export interface Tween extends PromiseLike<void> {
    readonly id: TimerId;
    /** Ends it where it is, and those that follow it. */
    cancel(): void;
}

export interface ObjectTweenOptions<T> extends Omit<TweenOptions, "onDone" | "after"> {
    /** Called in the tick in which it ends, unless all that it changes was replaced, or its component destroyed. */
    onDone?: ((target: T) => void) | null;
    /** Another tween, which this one follows. */
    after?: Tween;
}

export interface Spawner<Base extends Component> {
    /** Makes a Component from its constructor's arguments, and adds it to the current scene. */
    spawn(
        width: number,
        height: number,
        look?: Component["color"] | string | Image | null,
        x?: number,
        y?: number,
        type?: Component["type"],
    ): Base;
    /** The same for another class. */
    spawn<T extends Base, Arguments extends unknown[]>(type: ComponentClass<T, Arguments>, ...args: Arguments): T;
    /** The same for one that is made. */
    spawn<T extends Base>(made: T): T;
}

export interface WorldShims extends Spawner<Component> {
    /** The group of those that spawn() has made of a class. */
    spawned<T extends Component = Component>(type?: ComponentClass<T>): Group<T>;
    /** Spawns a light that a component carries, or one at a point. Unless `lighting.ambient` is set, the rest is dark. */
    addLight(carrierOrPoint: Component | Point, radius?: number, color?: Component["color"] | string): Light;
    /** Takes numbers and colours of any object to new values in `ms`. It replaces any tween of the same ones. */
    tween<T extends object>(target: T, to: TweenTargets<T>, ms: number, options?: ObjectTweenOptions<T>): Tween;
    /** Settles when a timer of that length would run, and never if its scene is left first. */
    wait(ms: number, options?: TimerOptions): Promise<void>;
}

export interface DialogShims {
    /** Opens it, and gives the index of the button, or -1 if the player cancels. */
    ask(message: string, buttons?: readonly string[]): Promise<number>;
}

export interface DialogueBoxShims {
    /** Adds a speech after those that are waiting. It gives the index of the choice, or 0 if there are none. */
    say(text: string, options?: ui.SpeechOptions): Promise<number>;
}

export interface GroupShims<T extends Component> extends Spawner<T>, Iterable<T> {
    /** Newcomers are left out, and so is one that has left before its turn. */
    forEach(visit: (member: T) => void): void;
}

export interface SoundManagerShims {
    /** Loads each, and settles once all have arrived. It rejects if any fails. */
    preload(files: readonly SoundManagerFileInit[]): Promise<void>;
}

export interface ColorShims {
    /** As CSS: "#rrggbb", or "#rrggbbaa" if it is not opaque. */
    toString(): string;
}

export interface DisplayShims {
    /** Shows the canvas and plays, until stop() or until another display runs. It settles then. */
    run(update?: Update): Promise<void>;
    /** The element that the canvas fills. Set it before run(). Without one, the canvas fills the window. */
    parent?: Element | null;
    /** The canvas on the page, once the first frame is shown. */
    readonly element: HTMLCanvasElement | undefined;

    /**
     * Reads a Tiled map, or an LDtk project's first level, for one scene or for all. "world.ldtk#Cave" is the level or
     * the whole world of that name. It shows until it is destroyed. A failure rejects.
     */
    loadMap(path: string, onlyIn?: number): Promise<TileMap>;
    /** Reads the JSON of an Aseprite sheet or a TexturePacker atlas. A failure rejects. */
    loadSheet(path: string): Promise<SpriteSheet>;
    /** Reads a shader's source from a file. A failure rejects. */
    loadShader(path: string): Promise<Shader>;
    /** An image that has arrived, so that the first frame shows it and imageSize() knows it. A failure rejects. */
    loadImage(path: string): Promise<Image>;
    /** Reads a BMFont file, or waits for a .ttf, .otf or .woff file. A failure rejects. */
    loadFont(path: string): Promise<Font>;

    /**
     * Reads a UTF-8 file, without its byte-order mark and with LF for CRLF. A failure rejects. Under `limner run`,
     * `onChange` is given the new text when the file changes; without it, the page loads again.
     */
    loadText(path: string, onChange?: (text: string) => void): Promise<string>;
    /** The same for a file's bytes. */
    loadBytes(path: string, onChange?: (bytes: Uint8Array) => void): Promise<Uint8Array>;
    /** The same for JSON. As with JSON.parse(), nothing checks that it is of type T. */
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    loadJson<T = any>(path: string, onChange?: (value: T) => void): Promise<T>;

    /**
     * Loads images, sounds, fonts and data files. Ticks wait meanwhile, behind a loading screen, which shows before run()
     * too. With `onProgress`, which is given from 0 to 1, they go on and the game draws its own. Once all have
     * settled, it rejects if any failed, and names each.
     */
    preload(paths: readonly string[], onProgress?: (done: number) => void): Promise<void>;
    /** Frees what the display keeps of a file. An image that is drawn afterwards is fetched again. */
    unload(path: string): void;
}
