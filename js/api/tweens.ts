// World.tween(), for any object, and what can be awaited.
import { inNameOf, number, refuse } from "./checks";
import { isComponent } from "./components";
import { Color, type Component, script, type TimerId, type TweenOptions, type World } from "./generated/bindings";
import type { ObjectTweenOptions, Tween } from "./shims";

export const awaits = {
    /** Set when the engine has settled a promise. What awaits it must run before the next tick, as in a replay. */
    areDue: false,
    areUsed: false,
};

/** A promise that the engine settles from inside a tick. */
export function promised<T>(start: (settle: (value: T) => void) => void): Promise<T> {
    let settle: (value: T) => void = () => {};
    const promise = new Promise<T>((resolve) => (settle = resolve));
    awaits.areUsed = true;
    start((value) => {
        awaits.areDue = true;
        settle(value);
    });
    return promise;
}

class RunningTween implements Tween {
    #isCancelled = false;

    constructor(
        readonly world: World,
        readonly id: TimerId,
        private readonly component: Component | null,
    ) {}

    /** Whether what waits for it must wait for ever. */
    get hasFailed(): boolean {
        return this.#isCancelled || !!this.component?.destroyed;
    }

    cancel(): void {
        this.#isCancelled ||= this.world.whenDone(this.id);
        this.world.cancel(this.id);
    }

    then<Result = void, Failure = never>(
        onDone?: (() => Result | PromiseLike<Result>) | null,
        onFailure?: ((reason: unknown) => Failure | PromiseLike<Failure>) | null,
    ): Promise<Result | Failure> {
        const start = (settle: () => void): unknown =>
            this.world.whenDone(this.id, settle) || this.hasFailed || settle();
        return promised<undefined>((settle) => start(() => settle(undefined))).then(onDone, onFailure);
    }
}

const caller = "World.tween()";
type Fields = Record<string, unknown>;

/** For each object, which tween is changing each of its properties. */
const owners = new WeakMap<object, Map<string, unknown>>();

/** From anything that stands for a colour. */
const toColor = (value: unknown): Color => inNameOf(caller, () => new Color(0, 0, 0).mix(value as Color, 1));

/** Gives the values on the way from one to another. A colour that is text stays text. */
function pathBetween(from: unknown, to: number | Color): (fraction: number) => unknown {
    if (typeof to === "number")
        return (fraction) => (fraction === 1 ? to : Number(from) + (to - Number(from)) * fraction);
    const start = toColor(from);
    return (fraction) => (typeof from === "string" ? String(start.mix(to, fraction)) : start.mix(to, fraction));
}

/** Gives the function that sets properties to a fraction of their change, and tells whether any is still its own. */
function propertySetter(target: Fields, to: [string, number | Color][]): (fraction: number) => boolean {
    const own = owners.get(target) ?? (owners.set(target, new Map()).get(target) as Map<string, unknown>);
    let paths: { name: string; at: (fraction: number) => unknown }[] | undefined;
    return (fraction) => {
        paths ??= to.map(([name, end]) => (own.set(name, to), { name, at: pathBetween(target[name], end) }));
        let isChanging = false;
        for (const { name, at } of paths) {
            if (own.get(name) !== to) continue;
            target[name] = at(fraction);
            isChanging = true;
        }
        return isChanging;
    };
}

function checked(target: Fields, name: string, value: unknown): number | Color {
    const now = target[name];
    const isWhole = isComponent(target) && (name === "layer" || name === "life");
    if (typeof now === "number" && !isWhole) return number(caller, value);
    if (typeof now === "string" ? Color.parse(now) : now instanceof Color) return toColor(value);
    return refuse(caller, name, "the name of a number or a colour that can change smoothly");
}

export function tween<T extends object>(
    world: World,
    target: T,
    to: object,
    ms: number,
    given?: ObjectTweenOptions<T>,
): Tween {
    if (target !== Object(target)) refuse(caller, target, "a component or another object");
    if (to !== Object(to)) refuse(caller, to, "fields such as { x: 100 }");
    if (given != null && typeof given !== "object") refuse(caller, given, "options such as { delay: 100 }");
    const isField = (name: string): boolean => isComponent(target) && script.canTween(name);
    const fields: { name: string; to: number }[] = [];
    const properties: [string, number | Color][] = [];
    for (const [name, value] of Object.entries(to)) {
        if (isField(name)) fields.push({ name, to: number(caller, value) });
        else properties.push([name, checked(target as Fields, name, value)]);
    }

    const { onDone, after, ...rest } = given ?? {};
    if (onDone != null && typeof onDone !== "function") refuse(caller, onDone, "a function for onDone");
    if (after != null && !(after instanceof RunningTween)) refuse(caller, after, "another tween for after");
    const options: TweenOptions = { ...rest, after: after?.id };
    // The engine steps a component's own fields by itself, and calls back for the other properties.
    const setProperties = properties.length > 0 ? propertySetter(target as Fields, properties) : undefined;
    const set = (fraction: number): unknown => setProperties?.(fraction) || fields.length > 0 || world.cancel(id);
    const component = isComponent(target) ? target : null;
    const id: TimerId = inNameOf(caller, () =>
        script.tween(world, component, fields, ms, options, setProperties && set),
    );
    if (onDone) world.whenDone(id, () => onDone(target));
    const running = new RunningTween(world, id, component);
    if (after instanceof RunningTween && after.hasFailed) running.cancel();
    return running;
}
