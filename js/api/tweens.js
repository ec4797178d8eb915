// World.tween(), for any object, and what can be awaited.
import { inNameOf, number, refuse } from "./checks";
import { Color, Component, script } from "./generated/bindings";
/** Set when the engine has settled a promise. What awaits it must run before the next tick, as it does in a replay. */
export const awaits = { areDue: false };
/** A promise that the engine settles from inside a tick. */
export function promised(start) {
    let settle = () => { };
    const promise = new Promise((resolve) => (settle = resolve));
    start((value) => {
        awaits.areDue = true;
        settle(value);
    });
    return promise;
}
class RunningTween {
    world;
    id;
    #isCancelled = false;
    constructor(world, id) {
        this.world = world;
        this.id = id;
    }
    cancel() {
        this.#isCancelled ||= this.world.whenDone(this.id);
        this.world.cancel(this.id);
    }
    then(onDone, onFailure) {
        const start = (settle) => this.world.whenDone(this.id, settle) || this.#isCancelled || settle();
        return promised(start).then(onDone, onFailure);
    }
}
const caller = "World.tween()";
/** For each object, which tween is changing each of its properties. */
const owners = new WeakMap();
/** From anything that stands for a colour. */
const toColor = (value) => inNameOf(caller, () => new Color(0, 0, 0).mix(value, 1));
/** Gives the values on the way from one to another. A colour that is text stays text. */
function pathBetween(from, to) {
    if (typeof to === "number")
        return (fraction) => (fraction === 1 ? to : Number(from) + (to - Number(from)) * fraction);
    const start = toColor(from);
    return (fraction) => (typeof from === "string" ? String(start.mix(to, fraction)) : start.mix(to, fraction));
}
/** Gives the function that sets properties to a fraction of their change, and tells whether any is still its own. */
function propertySetter(target, to) {
    const own = owners.get(target) ?? owners.set(target, new Map()).get(target);
    let paths;
    return (fraction) => {
        paths ??= to.map(([name, end]) => (own.set(name, to), { name, at: pathBetween(target[name], end) }));
        let isChanging = false;
        for (const { name, at } of paths) {
            if (own.get(name) !== to)
                continue;
            target[name] = at(fraction);
            isChanging = true;
        }
        return isChanging;
    };
}
function checked(target, name, value) {
    const now = target[name];
    const isWhole = target instanceof Component && (name === "layer" || name === "life");
    if (typeof now === "number" && !isWhole)
        return number(caller, value);
    if (typeof now === "string" ? Color.parse(now) : now instanceof Color)
        return toColor(value);
    return refuse(caller, name, "the name of a number or a colour that can change smoothly");
}
export function tween(world, target, to, ms, given) {
    if (target !== Object(target))
        refuse(caller, target, "a component or another object");
    if (to !== Object(to))
        refuse(caller, to, "fields such as { x: 100 }");
    if (given != null && typeof given !== "object")
        refuse(caller, given, "options such as { delay: 100 }");
    const isField = (name) => target instanceof Component && script.canTween(name);
    const fields = [];
    const properties = [];
    for (const [name, value] of Object.entries(to)) {
        if (isField(name))
            fields.push({ name, to: number(caller, value) });
        else
            properties.push([name, checked(target, name, value)]);
    }
    const { onDone, after, ...rest } = given ?? {};
    if (onDone != null && typeof onDone !== "function")
        refuse(caller, onDone, "a function for onDone");
    if (after != null && !(after instanceof RunningTween))
        refuse(caller, after, "another tween for after");
    const options = { ...rest, after: after?.id };
    // The engine steps a component's own fields by itself, and calls back for the other properties.
    const setProperties = properties.length > 0 ? propertySetter(target, properties) : undefined;
    const set = (fraction) => setProperties?.(fraction) || fields.length > 0 || world.cancel(id);
    const component = target instanceof Component ? target : null;
    const id = inNameOf(caller, () => script.tween(world, component, fields, ms, options, setProperties && set));
    if (onDone)
        world.whenDone(id, () => onDone(target));
    return new RunningTween(world, id);
}
