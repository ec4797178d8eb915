// The members that are written by hand, since C++ has them as templates or cannot wait for a file. The generator adds
// each interface NameShims to the class Name. js/api/index.ts and js/browser/display.ts implement them.
import type {
    Component,
    ComponentFields,
    Font,
    Group,
    Image,
    Light,
    Point,
    Shader,
    SoundManagerFileInit,
    SpriteSheet,
    TileMap,
    TweenOptions,
    Update,
} from "./generated/bindings";

/** A class of components. */
export type ComponentClass<T extends Component, Arguments extends unknown[] = never> = new (...args: Arguments) => T;

/** The fields that a tween can change. */
export type NumberField = Exclude<
    {
        [Name in keyof ComponentFields]: Component[Name] extends number ? Name : never;
    }[keyof ComponentFields],
    "layer" | "life"
>;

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
    /** Takes fields to new values in `ms`. It replaces any tween of the same fields. */
    tween<T extends Component>(
        component: T,
        to: Partial<Record<NumberField, number>>,
        ms: number,
        options?: TweenOptions,
    ): void;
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

    /** Reads a map that Tiled saved, for one scene or for all. It shows until it is destroyed. A failure rejects. */
    loadMap(path: string, onlyIn?: number): Promise<TileMap>;
    /** Reads a sheet that Aseprite exported as JSON. A failure rejects. */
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
