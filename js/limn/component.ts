import { reply } from "../host/memory";
import { act, Action, ask, Meeting } from "./actions";
import { pushCamera } from "./camera";
import { packColor } from "./colors";
import { core } from "./core";
import { Extras } from "./extras";
import { areNumbers, checkRoom, refuse, report, toNumber } from "./faults";
// prettier-ignore
import {
    addressOf, attached, Bound, defineField, defineFields, Field, hold, isBound, Kind, kind, readField, refresh,
    writeField,
} from "./fields";
import { drawTickByTick, fitCanvas, shown } from "./frame";
import { type Drawable, imageOf, type Picture, pictureOf } from "./pictures";
import { type Context, drawOn, type Paint } from "./sketch";

/** Any other is drawn as a "rect". */
export type ComponentType = "rect" | "image" | "text" | "circle" | (string & {});
/** What stands in for a Component where only a place and a size are needed. */
export interface Box {
    x: number;
    y: number;
    width?: number;
    height?: number;
}

/** Type, in the core. */
export const looks = ["rect", "circle", "image", "text"];
export const enum Look {
    Rect,
    Circle,
    Image,
    Text,
}
/** The methods that give the look that a component has, and set that up. */
export const look = Symbol();
export const dress = Symbol();

const longestText = 100_000;

/** @internal What few components have. */
export let moreOf: (object: Component) => Record<string, unknown>;

/** @internal */
export function setWords(object: Component): void {
    let text = String(moreOf(object).text ?? "");
    if (text.length > longestText) report(`a text was cut short at the limit of ${longestText} characters`);
    text = text.slice(0, longestText);
    checkRoom();
    const address = addressOf(object);
    core.setWords(address, reply(text));
}

/** @internal A size is CSS, or a number of pixels. */
export const cssLength = (size: unknown): string => String(size) + (isNaN(toNumber(size)) ? "" : "px");
/** @internal */
export const fontOf = (size: unknown, family: unknown): string =>
    `${cssLength(size)} ${String(family || "Arial")}`.slice(0, 1000);

/** @internal Draws with the core on a context that the game gave. */
export function sketchOn(context: Context, draw: () => void, paint?: Paint): void {
    if (context instanceof CanvasRenderingContext2D || context instanceof OffscreenCanvasRenderingContext2D)
        hold(() => drawOn(context, draw, undefined, paint));
    else refuse("update(ctx) or drawFrame(ctx)", context, "a 2D context");
}

/** @internal It may make an object, so call it before taking any address. */
export function asComponent(caller: string, value: unknown): Bound | undefined {
    if (isBound(value)) return value;
    const { x, y, width = 0, height = 0 } = Object(value) as Box;
    return isNaN(toNumber(x) + toNumber(y))
        ? refuse(caller, value, "a Component")
        : new Component(width, height, null, x, y);
}

/** @internal */
export function meet(caller: string, meeting: Meeting, first: unknown, second: unknown): number {
    const a = asComponent(caller, first);
    const b = asComponent(caller, second);
    return a && b ? core.meet(addressOf(a), addressOf(b), meeting) : 0;
}

/** @internal Fields that the core needs only to hear of. */
export function defineWatched(
    owner: { prototype: object },
    names: string,
    onChange = (c: Component) => c[refresh](),
): void {
    for (const name of names.split(" ")) {
        defineField(owner, name, {
            get(this: Component) {
                return moreOf(this)[name];
            },
            set(this: Component, value: unknown) {
                const more = moreOf(this);
                if (more[name] === value) return;
                more[name] = value;
                onChange(this);
            },
        });
    }
}

const isPaint = (color: unknown): color is Paint => color instanceof CanvasGradient || color instanceof CanvasPattern;

/** An object in the game. Speeds are pixels a tick, angles are radians, and x and y are the top-left corner. */
export class Component extends Bound {
    /** @internal */
    static override [kind] = Kind.Plain;

    declare x: number;
    declare y: number;
    declare width: number;
    declare height: number;
    declare speedX: number;
    declare speedY: number;
    /** Clockwise, about the centre. */
    declare angle: number;
    /** Added to gravitySpeed in each tick, under `physics`. */
    declare gravity: number;
    declare gravitySpeed: number;
    /** The share of its speed that a landing gives back. */
    declare bounce: number;
    /** Its place on screen when fixed; at first, where it was made. */
    declare aX: number;
    declare aY: number;
    declare radius: number;
    declare physics: boolean;
    /** False draws it unrotated. */
    declare changeAngle: boolean;
    /** Moves by moveAngle() instead of move(). */
    declare angularMovement: boolean;
    declare isCircle: boolean;
    declare color: string | Paint | null;
    declare type: ComponentType | undefined;
    declare text: string;
    declare font: string;

    #color: unknown;
    #type: unknown;
    #picture: Picture | undefined;
    #more: Record<string, unknown> | undefined;

    /** For an "image", `color` is the file. For "text", `width` is the size, such as "30px", and `height` the font. */
    constructor(
        width: number | string = 0,
        height: number | string = 0,
        color: string | Paint | null = null,
        x = 0,
        y = 0,
        type?: ComponentType,
    ) {
        super();
        this.#color = color;
        this.#type = type;
        if (type === "image") this.#picture = pictureOf(color);
        areNumbers("new Component()", type === "text" ? [x, y] : [width, height, x, y]);
        // Not through the accessors, which a subclass may have replaced with ones that are not ready.
        writeField(this, 0, x);
        writeField(this, 1, y);
        writeField(this, 2, width);
        writeField(this, 3, height);
        writeField(this, 10, x);
        writeField(this, 11, y);
        this[refresh]();
    }

    /** Limner's additions, which are kept apart from the names that a game may use. */
    get limner(): Extras {
        return (moreOf(this).extras ??= new Extras(this)) as Extras;
    }

    /** Setting its `src` changes the picture. A canvas may stand in, and is shown as it is in each frame. */
    get image(): Drawable | undefined {
        const more = moreOf(this);
        const picture = this.#picture;
        if (!more.image && picture?.source instanceof HTMLImageElement)
            this.#watch(Object.assign(new Image(), { src: picture.name }));
        return (more.image ?? picture?.source) as Drawable | undefined;
    }
    set image(element: Drawable | undefined) {
        this.#picture = pictureOf(element);
        moreOf(this).image = element;
        if (element instanceof HTMLImageElement) {
            if (element.src) element.addEventListener("load", Component.#followShared);
            else this.#watch(element);
        }
        this[refresh]();
    }

    /** An img that has its file may be given to any number of objects, which a listener for each would keep alive. */
    static #followShared({ target }: Event): void {
        for (const object of attached.values() as Iterable<Component>)
            if (object.#more?.image === target) object.image = target as Drawable;
    }

    #watch(element: HTMLImageElement): void {
        moreOf(this).image = element;
        const first = element.src;
        let changed = false;
        const follow = (): void => {
            changed ||= element.src !== first;
            if (!changed || moreOf(this).image !== element) return;
            this.#picture = pictureOf(element);
            this[refresh]();
        };
        for (const type of ["load", "error"]) element.addEventListener(type, follow);
    }

    /** One tick's motion: the speeds, and gravity under `physics`. */
    move(): void {
        ask(this, Action.Move);
    }
    /** One tick's motion under `angularMovement`: the speeds along `angle`, and gravity. */
    moveAngle(): void {
        ask(this, Action.MoveAngle);
    }
    /** Draws it. A replacement runs once a tick, in the object's place in the order. */
    update(context: Context = shown?.context as Context): void {
        sketchOn(context, () => core.sketch(addressOf(this)), isPaint(this.#color) ? this.#color : undefined);
    }

    /** If it is past the floor, puts it on the floor and bounces it, and says so. The default is the canvas's. */
    hitBottom(floor?: number): boolean {
        return !!act("hitBottom()", Action.HitBottom, this, floor ?? fitCanvas());
    }
    /** Whether the two overlap or touch, exactly, be they turned boxes or circles. */
    crashWith(other: Component | Box): boolean {
        return !!meet("crashWith()", Meeting.Crash, this, other);
    }
    crashWithCircle(other: Component | Box): boolean {
        return !!meet("crashWithCircle()", Meeting.CrashCircle, this, other);
    }
    /** The default radius is half the longer side. */
    enableCircleCollision(radius?: number | null): void {
        act("enableCircleCollision()", Action.Circular, this, ...(radius == null ? [] : [radius]));
    }
    /** Whether the mouse or a finger is pressed inside it. */
    clicked(): boolean {
        return shown?.x !== false && !!ask(this, Action.Clicked);
    }
    /** Holds it at (aX, aY) on screen for this tick, whatever the camera does. */
    fixed(): void {
        pushCamera();
        ask(this, Action.Fixed);
    }
    /** It still moves and crashes. */
    hide(): void {
        writeField(this, Field.Hidden, true, true);
    }
    show(): void {
        ask(this, Action.Show);
    }
    /** Takes it out of every scene and group. It stays readable, and can be added again. */
    destroy(): void {
        checkRoom();
        ask(this, Action.Destroy);
        noteSceneChange();
    }
    stopMove(): void {
        this.speedX = this.speedY = 0;
    }

    setImage(src: string | Drawable): void {
        const picture = pictureOf(src || refuse("setImage()", src, "a file's address"));
        if (!picture || (picture === this.#picture && this.#type === "image")) return;
        if (this.#more) this.#more.image = undefined;
        this.#picture = picture;
        this.type = "image";
    }
    setColor(color: string | Paint): void {
        this.#color = color;
        this.type = this.#type === "circle" ? "circle" : "rect";
    }
    setText(text: unknown, font = "20px Arial", color = "white"): void {
        Object.assign(moreOf(this), { text, font });
        this.#color = color;
        this.type = "text";
    }

    /** Its fields as a plain object, since Object.keys() and `...` pass over accessors. */
    toJSON(): Record<string, unknown> {
        const fields: Record<string, unknown> = {};
        for (const name in this) fields[name] = this[name];
        return fields;
    }

    /** @internal */
    [look](): Look {
        return Math.max(looks.indexOf(this.#type as string), 0);
    }

    /** @internal */
    [dress](picture: Picture | undefined, shownAs: Look): void {
        if (shownAs === Look.Image) core.setImage(addressOf(this), imageOf(picture));
        if (shownAs !== Look.Text) return;
        const font = String(moreOf(this).font ?? fontOf(readField(this, 2) || 20, readField(this, 3)));
        setWords(this);
        core.setStyle(addressOf(this), reply(font), 0, 3, 0, 0, 0, 0); // from the start of the baseline
    }

    /** @internal */
    [refresh](): void {
        const shownAs = this[look]();
        const painted = isPaint(this.#color);
        if (shownAs === Look.Image && this.#type === "image") this.#picture ??= pictureOf(this.#color);
        this[dress](this.#picture, shownAs);
        const tint = shownAs === Look.Image || painted ? 0xffffffff : packColor(this.#color);
        const draws = painted || this.update !== original.update;
        const moves = this.move !== original.move || this.moveAngle !== original.moveAngle;
        const hears = !!this.#more?.onHitSolid;

        const address = addressOf(this);
        core.setField(address, Field.Look, shownAs);
        core.setField(address, Field.Tint, tint);
        if (draws || moves || hears) core.hook(address, draws, moves, hears);
        if (draws) drawTickByTick();
    }

    /** @internal Gives a function that gives another the picture which `from` has now. */
    static lendPicture(from: Component): (to: Component) => void {
        const picture = from.#picture;
        return (to) => {
            to.#picture = picture;
            to[refresh]();
        };
    }

    static {
        moreOf = (object) => (object.#more ??= {});
        defineField(Component, "color", {
            get(this: Component) {
                return this.#color;
            },
            set(this: Component, color: unknown) {
                if (color === this.#color) return;
                this.#color = color;
                this[refresh]();
            },
        });
        defineField(Component, "type", {
            get(this: Component) {
                return this.#type;
            },
            set(this: Component, type: unknown) {
                this.#type = type;
                this[refresh]();
            },
        });
    }
}

/** @internal Goes up whenever a scene may have gained or lost an object. */
export let sceneChanges = 0;
/** @internal */
export const noteSceneChange = (): number => ++sceneChanges;

const { update, move, moveAngle } = Component.prototype;
const original = { update, move, moveAngle };

/** @internal The core calls a method only where it is replaced, so it must hear of that: on an object, or a class. */
export function defineReplaceable({ prototype }: { prototype: object }, name: keyof typeof original): void {
    let method: unknown = original[name];
    Object.defineProperty(prototype, name, {
        configurable: true,
        get: () => method,
        set(this: object, value: unknown) {
            if (this === prototype) method = value;
            else Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
            for (const object of isBound(this) ? [this] : [...attached.values()]) object[refresh]();
        },
    });
}

for (const name of ["update", "move", "moveAngle"] as const) defineReplaceable(Component, name);
defineFields(Component, Field.Physics, "physics? changeAngle? angularMovement? isCircle?");
defineWatched(Component, "font");
defineWatched(Component, "text", (object) => object[look]() === Look.Text && setWords(object));
