// Limn's helpers. The first argument of each is the object.
import { act, Action, isComponent, Meeting } from "./actions";
import { type Box, Component, meet } from "./component";
import { answer, core } from "./core";
import { choice, toNumber } from "./faults";
import { addressOf, Field, kind } from "./fields";
import { fitCanvas, shown } from "./frame";
import { presets } from "./particles";
import { moveSound } from "./sound";
import { Tile } from "./tile_map";

/** Side, in the core. */
const sides = ["top", "bottom", "left", "right", "center"] as const;
/** False leaves a side open. */
type Limit = number | false | null;

function run(name: string, action: Action, object: unknown, ...values: unknown[]): void {
    act(`move.${name}()`, action, object, ...values);
}

function onCanvas(name: string, action: Action, object: unknown, ...values: unknown[]): void {
    fitCanvas();
    run(name, action, object, ...values);
}

/** What is no number stays as it is, for the message. */
const negated = (value: number): number => -toNumber(value) || value;
const limit = (value: Limit | undefined, open: number): number => (value === false ? open : (value ?? open));

export const move = {
    /** Sets a lasting speed along its angle. */
    forward: (c: Component, speed: number): void => run("forward", Action.Forward, c, speed),
    backward: (c: Component, speed: number): void => run("backward", Action.Forward, c, negated(speed)),
    /** Adds to its angle. */
    turnLeft: (c: Component, angle: number): void => run("turnLeft", Action.Turn, c, angle),
    turnRight: (c: Component, angle: number): void => run("turnRight", Action.Turn, c, negated(angle)),
    /** Adds to its angle, in degrees, and sets `physics`. */
    circle: (c: Component, degrees: number): void => run("circle", Action.Circle, c, degrees),
    /** Turns it to face a point, as seen from its top-left corner. */
    pointTo: (c: Component, x: number, y: number): void => run("pointTo", Action.PointTo, c, x, y),

    /** Jumps there: no frame shows it on the way. */
    teleport: (c: Component, x: number, y: number): void => run("teleport", Action.Teleport, c, x, y),
    setX: (c: Component, x: number): void => run("setX", Action.Teleport, c, x, c?.y),
    setY: (c: Component, y: number): void => run("setY", Action.Teleport, c, c?.x, y),
    /** Stops it, `offset` in from a side of the canvas and centred on the other axis. */
    position(c: Component, where: (typeof sides)[number], offset = 0): void {
        const side = choice("move.position()", where, sides);
        if (side >= 0) onCanvas("position", Action.Position, c, side, offset);
    },

    /** Keeps all of it on the canvas. */
    bound: (c: Component): void => onCanvas("bound", Action.Bound, c),
    /** Limits x and y themselves. */
    boundTo(c: Component, left?: Limit, right?: Limit, top?: Limit, bottom?: Limit): void {
        const limits = [left, right, top, bottom].map((value, i) => limit(value, i % 2 ? Infinity : -Infinity));
        run("boundTo", Action.BoundTo, c, ...limits);
    },

    /** Adds to its speeds, and keeps each within plus or minus its maximum. */
    accelerate: (c: Component, ax: number, ay = 0, maxX = Infinity, maxY = Infinity): void =>
        run("accelerate", Action.Accelerate, c, ax, ay, maxX, maxY),
    /** Brings its speeds towards zero, without crossing it. */
    decelerate: (c: Component, dx: number, dy = 0): void => run("decelerate", Action.Decelerate, c, dx, dy),
    /** Sets `physics`. If it crashes with `other` and reaches below its top, lands it there as hitBottom() does. */
    hitObject: (c: Component, other: Component | Box): boolean =>
        isComponent("move.hitObject()", c) && !!meet("move.hitObject()", Meeting.HitObject, c, other),

    /** Eases out to a place, and ends exactly there. A later glide replaces an earlier one. */
    glideX: (c: Component, ms: number, x: number): void => run("glideX", Action.GlideX, c, ms, x),
    glideY: (c: Component, ms: number, y: number): void => run("glideY", Action.GlideY, c, ms, y),
    glideTo(c: Component, ms: number, x: number, y: number): void {
        run("glideTo", Action.GlideX, c, ms, x);
        run("glideTo", Action.GlideY, c, ms, y);
    },
    /** Throws it, 90 degrees being up. It bounces on `ground`, by default the canvas's bottom, until it rests. */
    project: (c: Component, speed: number, degrees: number, gravity: number, ground?: number): void =>
        run("project", Action.Project, c, speed, degrees, gravity, ground ?? fitCanvas()),

    /** A copy of its fields, not yet added. */
    stamp(c: Component): Component | undefined {
        if (!isComponent("move.stamp()", c)) return undefined;
        let type = c.constructor;
        while (!Object.hasOwn(type, kind)) type = Object.getPrototypeOf(type);
        const copy = Object.assign(Reflect.construct(Component, [], type) as Component, c.toJSON());
        // toJSON() lacks the fields of `limner` and of a clip. Two are left out: games hide what they keep only to stamp,
        // and a tile's layer is its map's.
        const left = [Field.Hidden, c instanceof Tile && Field.Layer];
        for (let field = Field.Opacity; field < Field.Count; ++field)
            if (!left.includes(field)) core.setField(addressOf(copy), field, core.getField(addressOf(c), field));
        Component.lendPicture(c)(copy);
        return copy;
    },
    /** Hides a stamp. */
    clearStamp(c: Component): void {
        if (isComponent("move.clearStamp()", c)) c.hide();
    },
    /** Draws a point of its colour at its x and y, for this tick. */
    dot(c: Component): void {
        if (!isComponent("move.dot()", c)) return;
        const point = new Component(4, 4, c.type === "image" ? null : c.color, c.x - 2, c.y - 2, "circle");
        if (shown) point.update(shown.context);
    },

    particles: presets,
    sound: moveSound,
};

const fieldOf =
    <Name extends keyof Component>(name: Name) =>
    (c: Component): Component[Name] =>
        (isComponent("state", c) ? c[name] : undefined) as Component[Name];

export const state = {
    /** Between their top-left corners. */
    distance: (a: Component | Box, b: Component | Box): number => meet("state.distance()", Meeting.Distance, a, b),
    /** x, y, width and height. */
    rect: (c: Component): number[] => (isComponent("state.rect()", c) ? (act("", Action.Box, c), answer(4)) : []),
    pos: (c: Component): string => (isComponent("state.pos()", c) ? `${c.x},${c.y}` : ""),
    Angle: fieldOf("angle"),
    physics: fieldOf("physics"),
    changeAngle: fieldOf("changeAngle"),
};
