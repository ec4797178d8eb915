// Limn's helpers. The first argument of each is the object.
import * as engine from "../api/generated/bindings";
import { asComponent, Component, core, engineClass, givePicture, isComponent, pictureIn } from "./component";
import { attempt, refuse } from "./lenient";
import { inWorld, shown, world } from "./page";
import { presets } from "./particles";
import { moveSound } from "./sound";
import { Tile } from "./tile_map";
/** One of the engine's helpers that take only numbers, as Limn calls it. `fallbacks` are for those left out. */
function helper(name, run, ...fallbacks) {
    const needsWorld = /^(bound|glide.*|project)$/.test(name);
    return (c, ...given) => {
        const values = fallbacks.map((fallback, i) => (given[i] === undefined ? fallback : given[i]));
        attempt(`move.${name}()`, values, (...numbers) => {
            const act = () => run(core(c), ...numbers);
            return needsWorld ? inWorld(c, act) : act();
        });
    };
}
const [own, needed] = [engine.move, undefined];
const throwAt = helper("project", engine.script.project, needed, needed, needed, needed);
const limit = (value, open) => (value === false ? open : (value ?? open));
/** A stamp stands still. */
const motion = { speedX: 0, speedY: 0, gravity: 0, gravitySpeed: 0, physics: false };
const stampedExtras = [
    "alpha",
    "scale",
    "layer",
    "life",
    "solid",
    "collide",
    "flipX",
    "flipY",
    "stayFixed",
    "destroyOutside",
    "firstFrame",
    "direction",
];
export const move = {
    /** Sets a lasting speed along its angle. */
    forward: helper("forward", own.forward, needed),
    backward: helper("backward", own.backward, needed),
    /** Adds to its angle. */
    turnLeft: helper("turnLeft", own.turnLeft, needed),
    turnRight: helper("turnRight", own.turnRight, needed),
    /** Adds to its angle, in degrees, and sets `physics`. */
    circle: helper("circle", own.circle, needed),
    /** Turns it to face a point, as seen from its top-left corner. */
    pointTo: helper("pointTo", own.pointTo, needed, needed),
    /** Jumps there: no frame shows it on the way. */
    teleport: helper("teleport", own.teleport, needed, needed),
    setX: helper("setX", own.setX, needed),
    setY: helper("setY", own.setY, needed),
    /** Stops it, `offset` in from a side of the canvas and centred on the other axis. */
    position(c, where, offset = 0) {
        const side = (typeof where === "string" ? where.toLowerCase() : where);
        attempt("move.position()", [offset], (by) => inWorld(c, () => own.position(core(c), side, by)));
    },
    /** Keeps all of it on the canvas. */
    bound: helper("bound", own.bound),
    /** Limits x and y themselves. */
    boundTo(c, ...limits) {
        const values = [0, 1, 2, 3].map((i) => limit(limits[i], i % 2 ? Infinity : -Infinity));
        attempt("move.boundTo()", values, (left, right, top, bottom) => own.boundTo(core(c), { left, right, top, bottom }));
    },
    /** Adds to its speeds, and keeps each within plus or minus its maximum. */
    accelerate: helper("accelerate", own.accelerate, needed, 0, Infinity, Infinity),
    /** Brings its speeds towards zero, without crossing it. */
    decelerate: helper("decelerate", own.decelerate, needed, 0),
    /** Sets `physics`. If it crashes with `other` and reaches below its top, lands it there as hitBottom() does. */
    hitObject(c, other) {
        const ground = asComponent("move.hitObject()", other);
        return (!!ground &&
            !!attempt("move.hitObject()", [], () => inWorld(c, () => inWorld(ground, () => own.hitObject(core(c), ground)))));
    },
    /** Eases out to a place, and ends exactly there. A later glide replaces an earlier one. */
    glideX: helper("glideX", own.glideX, needed, needed),
    glideY: helper("glideY", own.glideY, needed, needed),
    glideTo: helper("glideTo", own.glideTo, needed, needed, needed),
    /** Throws it, 90 degrees being up. It bounces on `ground`, by default the canvas's bottom, until it rests. */
    project: (c, speed, degrees, gravity, ground) => throwAt(c, speed, degrees, gravity, ground ?? (shown.update(), world().height)),
    /** A copy with its size, look and place, not yet added. */
    stamp(c) {
        if (!isComponent(c))
            return refuse("move.stamp()", c, "a Component");
        let type = c.constructor;
        while (!Object.hasOwn(type, engineClass))
            type = Object.getPrototypeOf(type);
        const copy = Object.assign(Reflect.construct(Component, [], type), c.toJSON(), motion);
        // It is never hidden, since games hide what they keep only to stamp. A tile's layer is its map's.
        for (const name of stampedExtras)
            if (name in c.limner && !(name === "layer" && c instanceof Tile))
                Reflect.set(copy.limner, name, Reflect.get(c.limner, name));
        givePicture(copy, pictureIn(c));
        return copy;
    },
    /** Hides a stamp. */
    clearStamp: helper("clearStamp", own.clearStamp),
    /** Draws a point of its colour at its x and y, for this tick. */
    dot(c) {
        if (!isComponent(c))
            return refuse("move.dot()", c, "a Component");
        if (shown.display)
            new Component(4, 4, c.type === "image" ? null : c.color, c.x - 2, c.y - 2, "circle").update();
    },
    particles: presets,
    sound: moveSound,
};
const fieldOf = (name) => (c) => (isComponent(c) ? c[name] : refuse("state", c, "a Component"));
export const state = {
    /** Between their top-left corners. */
    distance(a, b) {
        const [from, to] = [asComponent("state.distance()", a), asComponent("state.distance()", b, 1)];
        return from && to ? engine.state.distance(from, to) : 0;
    },
    /** x, y, width and height. */
    rect: (c) => Object.values(attempt("state.rect()", [], () => inWorld(c, () => engine.state.rect(core(c)))) ?? {}),
    pos: (c) => (isComponent(c) ? `${c.x},${c.y}` : (refuse("state.pos()", c, "a Component") ?? "")),
    Angle: fieldOf("angle"),
    physics: fieldOf("physics"),
    changeAngle: fieldOf("changeAngle"),
};
