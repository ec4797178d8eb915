// What Limner adds to a Component.
import { Action, ask, isComponent } from "./actions";
import { type Component, moreOf } from "./component";
import { core, namedAnswer } from "./core";
import { areNumbers, asObject, checkRoom, choice } from "./faults";
import { addressOf, attached, directFields, Field, readField, refresh, writeField } from "./fields";

export const solids = [false, "block", "oneWay", "slopeRight", "slopeLeft"] as const;
const collides = [false, "slide", "bounce", "destroy"] as const;
const eases = ["linear", "in", "out", "inOut", "outBack"] as const;
export type Solid = (typeof solids)[number];

/** Where a moving component or a ray met something solid. */
export interface Hit {
    /** Null for a tile. */
    component: Component | null;
    x: number;
    y: number;
    /** The unit vector straight out of the surface: (0, -1) for a level floor. */
    normalX: number;
    normalY: number;
    /** How far along a ray. */
    distance: number;
    /** A tile's cell. */
    tx: number;
    ty: number;
}

/** @internal */
export function takeHit(): Hit {
    const hit = namedAnswer(["component", "x", "y", "normalX", "normalY", "distance", "tx", "ty"]);
    return { ...hit, component: (attached.get(hit.component) as Component | undefined) ?? null };
}

/** `component.limner`. */
export class Extras {
    declare alpha: number;
    /** Scales the drawing about the centre. Crashes go by width and height. */
    declare scale: number;
    /** Higher layers draw on top. Those below 0 are beneath the tiles. */
    declare layer: number;
    /** Counts down the ticks that it has left, after which it is destroyed. 0 is for ever. */
    declare life: number;
    /** How it stands in the way of those that collide. */
    declare solid: Solid;
    /** What it does when it meets something solid. */
    declare collide: (typeof collides)[number];
    declare hidden: boolean;
    declare flipX: boolean;
    declare flipY: boolean;
    /** As if fixed() were called in every tick. */
    declare stayFixed: boolean;
    /** Destroys it when it has left both the camera's world and its view. */
    declare destroyOutside: boolean;

    #owner: Component;

    /** @internal */
    constructor(owner: Component) {
        this.#owner = owner;
    }

    /** Whether it is in any scene. */
    get added(): boolean {
        return !!ask(this.#owner, Action.IsAdded);
    }
    /** What the last tick left it standing on or ran it into, under `collide`. */
    get onGround(): boolean {
        return !!ask(this.#owner, Action.OnGround);
    }
    get onCeiling(): boolean {
        return !!ask(this.#owner, Action.OnCeiling);
    }
    /** -1 for a wall on its left, 1 for one on its right, and otherwise 0. */
    get onWall(): number {
        return ask(this.#owner, Action.OnWall);
    }
    /** Called for each solid thing that it ran into in a tick, the floor that it stands on included. */
    get onHitSolid(): ((hit: Hit) => void) | undefined {
        return moreOf(this.#owner).onHitSolid as ((hit: Hit) => void) | undefined;
    }
    set onHitSolid(handler) {
        moreOf(this.#owner).onHitSolid = handler;
        this.#owner[refresh]();
    }
    /** Lets it fall through the one-way platforms that it stands on. */
    dropThrough(): void {
        ask(this.#owner, Action.DropThrough);
    }
    /** Ends its tweens, glides and thrown arc where they are. */
    cancelTweens(): void {
        ask(this.#owner, Action.CancelTweens);
    }

    static {
        const define = (name: string, field: Field, choices?: readonly unknown[]): unknown =>
            Object.defineProperty(Extras.prototype, name, {
                get(this: Extras) {
                    const value = readField(this.#owner, field, field >= Field.Physics);
                    return choices ? choices[value as number] : value;
                },
                set(this: Extras, value: unknown) {
                    if (choices) value = value === true ? 1 : choice(`limner.${name}`, value, choices);
                    if (!choices || value !== -1) writeField(this.#owner, field, value, field >= Field.Physics);
                },
            });
        ["alpha", "scale", "layer", "life"].forEach((name, i) => define(name, Field.Opacity + i));
        ["hidden", "flipX", "flipY", "stayFixed", "destroyOutside"].forEach((name, i) =>
            define(name, Field.Hidden + i),
        );
        define("solid", Field.Solidity, solids);
        define("collide", Field.Collision, collides);
    }
}

export interface TweenOptions {
    /** The default is "out". */
    ease?: (typeof eases)[number];
    /** Runs in the tick in which it arrives; not if the tween is replaced or its component destroyed first. */
    onDone?: (component: Component) => void;
}

const tweenable = [...directFields, "alpha", "scale"] as const;

/** Takes fields to new values in `ms`. It replaces any tween of the same fields. */
export function tween(
    component: Component,
    to: Partial<Record<(typeof tweenable)[number], number>>,
    ms: number,
    options: TweenOptions = {},
): void {
    const caller = "Limner.tween()";
    const { ease: curve = "out", onDone } = asObject(caller, options);
    const ease = choice(caller, curve, eases);
    if (ease < 0 || !isComponent(caller, component)) return;
    checkRoom();
    let field;
    for (const [name, value] of Object.entries(asObject(caller, to))) {
        const values = [ms, value];
        const index = choice(caller, name, tweenable);
        if (index < 0 || !areNumbers(caller, values)) continue;
        field = index < Field.Tint ? index : index - Field.Tint + Field.Opacity;
        moreOf(component)[field] = undefined;
        core.tween(addressOf(component), field, values[0], values[1], ease);
    }
    if (field !== undefined) moreOf(component)[field] = onDone; // of the last, by when all have arrived
}
