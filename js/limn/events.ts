// The imports of src/script/stage.hpp, with which the core calls the game's objects.
import { type Component, moreOf } from "./component";
import { takeHit } from "./extras";
import { checkRoom, guarded } from "./faults";
import { attached } from "./fields";
import { currentTarget, forgetState } from "./sketch";
import type { Sprite } from "./sprite";

const enum Event {
    Move,
    Hit,
    Complete,
    TweenDone,
}

type Visitor = (object: Component, other: Component, detail: number) => void;
let visitor: Visitor;

/** Makes a call of the core that visits components. */
export function visiting(visit: Visitor, call: () => unknown): void {
    checkRoom(true);
    const outer = visitor;
    visitor = visit;
    call();
    visitor = outer;
}

function deliver(object: Component, event: Event, detail: number): unknown {
    if (event === Event.Move) return object.angularMovement ? object.moveAngle?.() : object.move?.();
    if (event === Event.Hit) return object.limner.onHitSolid?.call(object, takeHit());

    const more = moreOf(object);
    const key = event === Event.Complete ? "then" : detail;
    const then = more[key] ?? (event === Event.Complete ? (object as Sprite).onComplete : undefined);
    more[key] = undefined;
    return (then as ((object: Component) => void) | undefined)?.call(object, object);
}

const objectAt = (address: number): Component => attached.get(address) as Component;

export const eventImports = {
    /** A save() and a restore() would cost as much as most drawing. What else it sets stays set, as under Limn. */
    drawOwn(address: number, a: number, b: number, c: number, d: number, e: number, f: number): void {
        const context = currentTarget();
        if (a !== 1 || d !== 1 || b || c || e || f) context.setTransform(a, b, c, d, e, f);
        guarded(() => objectAt(address).update?.(context));
        context.resetTransform();
        context.globalAlpha = 1;
        forgetState();
    },
    notify: (address: number, event: Event, detail: number): void =>
        guarded(() => deliver(objectAt(address), event, detail)),
    visit: (address: number, other: number, detail: number): void =>
        guarded(() => visitor(objectAt(address), objectAt(other), detail)),
};
