// Checked calls of src/script/motion.cpp.
import { core } from "./core";
import { areNumbers, checkRoom, refuse } from "./faults";
import { addressOf, type Bound, isBound } from "./fields";

// prettier-ignore
export const enum Action {
    Move, MoveAngle, HitBottom, Circular, Clicked, Fixed, Show, Destroy, Forward, Turn, Circle, Teleport, PointTo,
    Position, Bound, BoundTo, Accelerate, Decelerate, GlideX, GlideY, Project, Box, IsAdded, OnGround, OnCeiling,
    OnWall, DropThrough, CancelTweens, Leapt,
}

export const enum Meeting {
    Crash,
    CrashCircle,
    HitObject,
    Distance,
}

/** With a report if it is not. */
export function isComponent<T>(caller: string, value: T): value is T & Bound {
    return isBound(value) || !!refuse(caller, value, "a Component");
}

/** A wrong argument is reported in the caller's name, and nothing is done. */
export function act(caller: string, action: Action, object: unknown, ...values: unknown[]): number {
    if (action >= Action.GlideX) checkRoom();
    return isComponent(caller, object) && areNumbers(caller, values)
        ? core.act(addressOf(object), action, ...values)
        : 0;
}

/** For what takes no arguments. */
export const ask = (object: Bound, action: Action): number => core.act(addressOf(object), action);
