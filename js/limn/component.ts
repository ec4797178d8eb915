import { isComponent as isCoreComponent } from "../api/components";
import * as engine from "../api/generated/bindings";
import { addressOf, builtInClasses, construct, Handle, held, type Kind, kinds, refresh } from "../api/handle";
import { makeReplaceable } from "../api/overrides";
import { noteWrite } from "../api/writes";
import { type Drawable, type Picture, pictureOf, sourceOf } from "../browser/pictures";
import { bytes, doubles, ints } from "../host/memory";
import { type Context, drawOn, type Paint } from "./canvas2d";
import { packColor, spellColor } from "./colors";
import { type Extras, extrasOf } from "./extras";
import { areNumbers, attempt, refuse, toNumber } from "./lenient";
import { inWorld, page, shown, world } from "./page";

const { componentOffsets: offsets, script } = engine;

/** Any other is drawn as a "rect". */
export type ComponentType = "rect" | "image" | "text" | "circle" | (string & {});

/** What stands in for a Component where only a place and a size are needed. */
export interface Box {
    x: number;
    y: number;
    width?: number;
    height?: number;
}

/** The static member that names the engine's class behind each of Limn's. */
export const engineClass = Symbol();
/** The methods that give the look that a component has, and that hand the engine what that look needs. */
export const look = Symbol();
export const applyLook = Symbol();
export const step = Symbol();

const looks = Object.values(engine.Type);
const longestText = 100_000;
// prettier-ignore
const numberFields = [
    "x", "y", "width", "height", "speedX", "speedY", "angle", "gravity", "gravitySpeed", "bounce", "aX", "aY", "radius",
] as const;
/** @internal The engine's own versions of the methods that a game may replace. */
export const usualMethods = new Set<unknown>();

/** @internal What few components have. */
export let moreOf: (object: Component) => Record<string, unknown>;
/** @internal */
export let pictureIn: (object: Component) => Picture | undefined;
/** @internal */
export let givePicture: (object: Component, picture: Picture | undefined) => void;

/** @internal Limn's components and the engine's are alike to the core. */
export const core = (object: unknown): engine.Component => object as engine.Component;
/** @internal */
export const isComponent = (value: unknown): value is Component => isCoreComponent(value);

/** @internal */
export function setWords(object: Component): void {
    const text = String(moreOf(object).text ?? "");
    if (text.length > longestText) engine.report(`a text was cut short at the limit of ${longestText} characters`);
    script.setWords(core(object), text.slice(0, longestText));
}

/** @internal A size is CSS, or a number of pixels. */
export const cssLength = (size: unknown): string => String(size) + (isNaN(toNumber(size)) ? "" : "px");
/** @internal */
export const fontOf = (size: unknown, family: unknown): string =>
    `${cssLength(size)} ${String(family || "Arial")}`.slice(0, 1000);

/** @internal Draws with the engine on a context that the game gave. */
export function drawWith(context: Context, draw: () => void, paint?: Paint): void {
    if (context instanceof CanvasRenderingContext2D || context instanceof OffscreenCanvasRenderingContext2D)
        drawOn(context, draw, undefined, paint);
    else refuse("update(ctx) or drawFrame(ctx)", context, "a 2D context");
}

let spareBoxes: engine.Component[] | undefined;

/** @internal A mere Box becomes a component that serves until the next call with the same `slot`. */
export function asComponent(caller: string, value: unknown, slot = 0): engine.Component | undefined {
    if (isComponent(value)) return core(value);
    const { x, y, width = 0, height = 0 } = Object(value) as Box;
    if (isNaN(toNumber(x) + toNumber(y))) return refuse(caller, value, "a Component");
    const fields = { x: toNumber(x), y: toNumber(y), width: toNumber(width), height: toNumber(height) };
    return Object.assign((spareBoxes ??= [new engine.Component(), new engine.Component()])[slot], fields);
}

function crash(caller: string, first: unknown, second: unknown, circles: boolean): boolean {
    const [a, b] = [asComponent(caller, first), asComponent(caller, second, 1)];
    return !!a && !!b && page().crash(a, b, circles);
}

function asPicture(what: unknown): Picture | undefined {
    const kinds = [HTMLImageElement, HTMLCanvasElement, OffscreenCanvas, ImageBitmap];
    if (!what || (what instanceof HTMLImageElement && !what.src)) return undefined;
    if (typeof what === "string" || kinds.some((kind) => what instanceof kind)) return pictureOf(what as Drawable);
    return refuse("an image", what, "a file's address, an img or a canvas");
}

function defineField(
    { prototype }: { prototype: object },
    name: string,
    access: PropertyDescriptor & ThisType<Component>,
): void {
    Object.defineProperty(prototype, name, { configurable: true, enumerable: true, ...access });
}

/** @internal Fields that the engine needs only to hear of. */
export function defineWatched(
    owner: { prototype: object },
    names: string,
    onChange = (c: Component) => c[refresh](),
): void {
    for (const name of names.split(" ")) {
        defineField(owner, name, {
            get(): unknown {
                return moreOf(this)[name];
            },
            set(value: unknown): void {
                if (moreOf(this)[name] === value) return;
                moreOf(this)[name] = value;
                onChange(this);
            },
        });
    }
}

/** @internal Fields that are the engine's, under Limn's name and then the engine's names. Each reads back as written. */
export let defineMirrored: (owner: { prototype: object }, name: string, ...fields: string[]) => void;

const isPaint = (color: unknown): color is Paint => color instanceof CanvasGradient || color instanceof CanvasPattern;

/** An object in the game. Speeds are pixels a tick, angles are radians, and x and y are the top-left corner. */
export class Component extends Handle {
    /** @internal */
    static [engineClass]: unknown = engine.Component;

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

    /** Where it starts among the doubles; or 0 while one of those has been given what is no number. */
    #fast = addressOf(this) >> 3;
    /** Values that the engine cannot hold, each with what stands for it there. */
    #odd: Map<string, [written: unknown, held: unknown]> | undefined;
    #color: unknown;
    #type: unknown;
    #picture: Picture | undefined;
    /** What the engine was last given. If it has another by now, as from a room, that stands. */
    #tint: number | undefined;
    #look: engine.Type | undefined;
    #shownPicture: Picture | undefined;
    #drawsItself = false;
    #extras: Extras | undefined;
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
        super(construct(kinds.get(new.target[engineClass]) as Kind, []));
        this.#color = color;
        this.#type = type;
        if (type === "image") this.#picture = asPicture(color);
        areNumbers("new Component()", type === "text" ? [x, y] : [width, height, x, y]);
        // Not through the accessors, which a subclass may have replaced with ones that are not ready.
        this.#setNumber("x", offsets.x, x);
        this.#setNumber("y", offsets.y, y);
        this.#setNumber("aX", offsets.aX, x);
        this.#setNumber("aY", offsets.aY, y);
        this.#setNumber("width", offsets.width, width);
        this.#setNumber("height", offsets.height, height);
        this[refresh]();
    }

    /** The engine's own object, whose names are kept apart from those that a game may use. */
    get limner(): Extras {
        return (this.#extras ??= extrasOf(this));
    }

    /** Setting its `src` changes the picture. A canvas may stand in, and is shown as it is in each frame. */
    get image(): Drawable | undefined {
        const source = this.#picture && sourceOf(this.#picture);
        if (!moreOf(this).image && source instanceof HTMLImageElement)
            this.#watch(Object.assign(new window.Image(), { src: source.src }));
        return (moreOf(this).image ?? source) as Drawable | undefined;
    }
    set image(element: Drawable | undefined) {
        moreOf(this).image = element;
        if (element instanceof HTMLImageElement) {
            if (element.src) element.addEventListener("load", Component.#followShared);
            else this.#watch(element);
        }
        givePicture(this, asPicture(element));
    }

    get imageLoaded(): boolean {
        return !!this.#picture && !this.#picture.loading && !this.#picture.failed;
    }
    set imageLoaded(_known) {}

    /** An img that has its file may be given to any number of objects, which a listener for each would keep alive. */
    static #followShared({ target }: Event): void {
        for (const object of held.values())
            if (#more in object && object.#more?.image === target) object.image = target as Drawable;
    }

    #watch(element: HTMLImageElement): void {
        moreOf(this).image = element;
        const first = element.src;
        let changed = false;
        const follow = (): void => {
            changed ||= element.src !== first;
            if (changed && moreOf(this).image === element) givePicture(this, asPicture(element));
        };
        for (const type of ["load", "error"]) element.addEventListener(type, follow);
    }

    /** One tick's motion: the speeds, and gravity under `physics`. */
    move(): void {
        this.limner.move();
    }

    /** One tick's motion under `angularMovement`: the speeds along `angle`, and gravity. */
    moveAngle(): void {
        this.limner.moveAngle();
    }

    /** Draws it. A replacement runs once a tick, in the object's place in the order. */
    update(context?: Context): void {
        this.bUpdate(context);
    }

    /** Draws its usual look, as a replaced update() may. */
    bUpdate(context: Context = shown.display?.context as Context): void {
        drawWith(context, () => page().draw(core(this)), isPaint(this.#color) ? this.#color : undefined);
    }

    /** If it is past the floor, puts it on the floor and bounces it, and says so. The default is the canvas's. */
    hitBottom(floor?: number | null): boolean {
        return !!attempt("hitBottom()", floor == null ? [] : [floor], (to) =>
            inWorld(this, () => this.limner.hitBottom(to)),
        );
    }

    /** Whether the two overlap or touch, exactly, be they turned boxes or circles. */
    crashWith(other: Component | Box): boolean {
        return crash("crashWith()", this, other, false);
    }

    crashWithCircle(other: Component | Box): boolean {
        return crash("crashWithCircle()", this, other, true);
    }

    /** The default radius is half the longer side. */
    enableCircleCollision(radius?: number | null): void {
        attempt("enableCircleCollision()", radius == null ? [] : [radius], (to) =>
            this.limner.enableCircleCollision(to),
        );
    }

    /** Whether the mouse or any finger is pressed inside it. */
    clicked(): boolean {
        const { mouse } = world();
        const isUsedUp = mouse.down && shown.display?.x === false;
        return !isUsedUp && inWorld(this, () => this.limner.clicked);
    }

    /** Holds it at (aX, aY) on screen for this tick, whatever the camera does. */
    fixed(): void {
        inWorld(this, () => this.limner.fixed());
    }

    /** It still moves and crashes. */
    hide(): void {
        this.limner.hidden = true;
    }

    show(): void {
        this.limner.show();
    }

    /** Takes it out of every scene and group. It stays readable, and can be added again. */
    destroy(): void {
        engine.Component.prototype.destroy.call(core(this));
        ++shown.changes;
    }

    stopMove(): void {
        this.speedX = this.speedY = 0;
    }

    setImage(src: string | Drawable): void {
        const picture = asPicture(src || refuse("setImage()", src, "a file's address"));
        if (!picture || (picture === this.#picture && this.#type === "image")) return;
        if (this.#more || picture.canvas) moreOf(this).image = picture.canvas?.deref();
        this.#picture = picture;
        this.type = "image";
    }

    setColor(color: string | Paint): void {
        this.#color = color;
        this.type = this.#type === "circle" ? "circle" : "rect";
    }

    setText(text: unknown, font = "20px Arial", color = "white"): unknown {
        Object.assign(moreOf(this), { text, font });
        this.#color = color;
        this.type = "text";
        return text;
    }

    /** Its fields as a plain object, since Object.keys() and `...` pass over accessors. */
    toJSON(): Record<string, unknown> {
        const fields: Record<string, unknown> = {};
        for (const name in this) fields[name] = this[name];
        return fields;
    }

    /** @internal */
    [look](): engine.Type {
        return looks.includes(this.#type as engine.Type) ? (this.#type as engine.Type) : "rect";
    }

    /** @internal */
    [applyLook](picture: Picture | undefined, isNewPicture: boolean): void {
        if (isNewPicture) Reflect.set(engine.Component.prototype, "image", picture?.name, this);
        if (this.#look !== "text") return;
        const size = this.#read("width", doubles[(addressOf(this) + offsets.width) >> 3]);
        const family = this.#read("height", doubles[(addressOf(this) + offsets.height) >> 3]);
        setWords(this);
        script.setTextStyle(core(this), {
            font: String(moreOf(this).font ?? fontOf(size || 20, family)),
            baseline: "alphabetic",
        });
    }

    /** @internal */
    override [refresh](): void {
        noteWrite(addressOf(this));
        const shownAs = this[look]();
        const hasPaint = isPaint(this.#color);
        const tint = shownAs === "image" || hasPaint ? -1 : packColor(this.#color) | 0;
        if (shownAs !== this.#look) bytes[addressOf(this) + offsets.type] = looks.indexOf((this.#look = shownAs));
        if (tint !== this.#tint) ints[(addressOf(this) + offsets.color) >> 2] = this.#tint = tint;

        if (shownAs === "image" && this.#type === "image") this.#picture ??= asPicture(this.#color);
        const isNewPicture = this.#picture !== this.#shownPicture;
        this[applyLook]((this.#shownPicture = this.#picture), isNewPicture);

        const drawsItself = hasPaint || !usualMethods.has(this.update);
        if (drawsItself !== this.#drawsItself) script.setDrawsItself(core(this), (this.#drawsItself = drawsItself));
        if (!usualMethods.has(this.move) || !usualMethods.has(this.moveAngle))
            this.limner.onMove ??= () => this[step]();
    }

    /** @internal A tick's motion, by the methods that it has now. */
    [step](): void {
        if (this.angularMovement) this.moveAngle?.();
        else this.move?.();
    }

    #read(name: string, held: unknown): unknown {
        const odd = this.#odd?.get(name);
        return odd && Object.is(odd[1], held) ? odd[0] : held;
    }

    /** Gives whether it is odd, or was. */
    #noteWrite(name: string, written: unknown, held: unknown): boolean {
        if (Object.is(written, held)) return !!this.#odd?.delete(name);
        (this.#odd ??= new Map()).set(name, [written, held]);
        return true;
    }

    #setNumber(name: string, offset: number, value: unknown): boolean {
        const held = (doubles[(addressOf(this) + offset) >> 3] = toNumber(value));
        if (!this.#noteWrite(name, value, held)) return false;
        this.#fast = numberFields.some((each) => this.#odd?.has(each)) ? 0 : addressOf(this) >> 3;
        return true;
    }

    static {
        moreOf = (object) => (object.#more ??= {});
        pictureIn = (object) => object.#picture;
        givePicture = (object, picture) => {
            object.#picture = picture;
            if (picture?.canvas) moreOf(object).image = picture.canvas.deref(); // which keeps the canvas alive
            object[refresh]();
        };
        defineMirrored = (owner, name, ...fields) => {
            const [field = name, ...more] = fields;
            defineField(owner, name, {
                get(): unknown {
                    return this.#read(name, Reflect.get(this.limner, field));
                },
                set(value: unknown): void {
                    const own = this.limner as unknown as Record<string, unknown>;
                    own[field] = typeof own[field] === "boolean" ? value : toNumber(value);
                    for (const each of more) own[each] = own[field];
                    this.#noteWrite(name, value, own[field]);
                },
            });
        };

        for (const name of numberFields) {
            const [offset, index] = [offsets[name], offsets[name] >> 3];
            defineField(Component, name, {
                get(): unknown {
                    const at = this.#fast;
                    return at ? doubles[at + index] : this.#read(name, doubles[(addressOf(this) >> 3) + index]);
                },
                set(value: unknown): void {
                    const at = this.#fast;
                    noteWrite(at ? at << 3 : addressOf(this));
                    if (at && typeof value === "number") doubles[at + index] = value;
                    // The size and font of plain text are its width and height.
                    else if (this.#setNumber(name, offset, value) || name === "width") this[refresh]();
                },
            });
        }
        defineField(Component, "color", {
            get(): unknown {
                const tint = ints[(addressOf(this) + offsets.color) >> 2];
                return tint === this.#tint || this.#look === "image" ? this.#color : spellColor(tint);
            },
            set(color: unknown): void {
                if (color === this.color) return;
                [this.#color, this.#tint] = [color, undefined];
                this[refresh]();
            },
        });
        defineField(Component, "type", {
            get(): unknown {
                const shownAs = looks[bytes[addressOf(this) + offsets.type]];
                return shownAs === this.#look ? this.#type : shownAs;
            },
            set(type: unknown): void {
                [this.#type, this.#look] = [type, undefined];
                this[refresh]();
            },
        });
    }
}

/** @internal Readies one of Limn's classes: the engine calls these methods of its only where a game replaces them. */
export function defineClass(type: { prototype: object }, ...replaceable: string[]): void {
    builtInClasses.add(type);
    for (const name of replaceable) usualMethods.add(Reflect.get(type.prototype, name));
    makeReplaceable(type.prototype, ...replaceable);
}

defineClass(Component, "update", "move", "moveAngle");
for (const name of ["physics", "changeAngle", "angularMovement", "isCircle"]) defineMirrored(Component, name);
defineWatched(Component, "font");
defineWatched(Component, "text", (object) => object[look]() === "text" && setWords(object));
