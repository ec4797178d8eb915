// World.tween(), for any object, and what can be awaited.
import { inNameOf, number, refuse } from "./checks";
import { Color, Component, script, type TimerId, type TweenOptions, type World } from "./generated/bindings";
import type { ObjectTweenOptions, Tween } from "./shims";

/** Set when the engine has settled a promise. What awaits it must run before the next tick, as it does in a replay. */
export const awaits = { areDue: false };

/** A promise that the engine settles from inside a tick. */
export function promised<T>(start: (settle: (value: T) => void) => void): Promise<T> {
    let settle: (value: T) => void = () => {};
    const promise = new Promise<T>((resolve) => (settle = resolve));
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
    ) {}

    cancel(): void {
        this.#isCancelled ||= this.world.whenDone(this.id);
        this.world.cancel(this.id);
    }

    then<Result = void, Failure = never>(
        onDone?: ((value: void) => Result | PromiseLike<Result>) | null,
        onFailure?: ((reason: unknown) => Failure | PromiseLike<Failure>) | null,
    ): Promise<Result | Failure> {
        const start = (settle: () => void): unknown =>
            this.world.whenDone(this.id, settle) || this.#isCancelled || settle();
        return promised<void>(start).then(onDone, onFailure);
    }
}

const caller = "World.tween()";
type Fields = Record<string, unknown>;

/** For each object, which tween is changing each of its properties. */
const owners = new WeakMap<object, Map<string, unknown>>();

/** Gives the function that sets properties to a fraction of their change, and tells whether any is still its own. */
function propertySetter(target: Fields, to: [string, number | Color][]): (fraction: number) => boolean {
    const own = owners.get(target) ?? (owners.set(target, new Map()).get(target) as Map<string, unknown>);
    let from: (number | Color)[] | undefined;
    const begin = ([name, end]: [string, number | Color]): number | Color => {
        own.set(name, to);
        return typeof end === "number" ? (target[name] as number) : end.mix(target[name] as Color, 1);
    };
    return (fraction) => {
        from ??= to.map(begin);
        let isChanging = false;
        for (const [i, [name, end]] of to.entries()) {
            if (own.get(name) !== to) continue;
            const start = from[i];
            isChanging = true;
            if (typeof end === "number")
                target[name] = fraction === 1 ? end : (start as number) + (end - (start as number)) * fraction;
            else
                target[name] =
                    typeof target[name] === "string"
                        ? String((start as Color).mix(end, fraction))
                        : (start as Color).mix(end, fraction);
        }
        return isChanging;
    };
}

function checked(target: Fields, name: string, value: unknown): number | Color {
    const now = target[name];
    if (typeof now === "number" && !(target instanceof Component && /^(layer|life)$/.test(name)))
        return number(caller, value);
    if (typeof now === "string" ? Color.parse(now) : now instanceof Color)
        return inNameOf(caller, () => new Color(0, 0, 0).mix(value as Color, 1));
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
    const isField = (name: string): boolean => target instanceof Component && script.canTween(name);
    const fields: { name: string; to: number }[] = [];
    const properties: [string, number | Color][] = [];
    for (const [name, value] of Object.entries(to)) {
        if (isField(name)) fields.push({ name, to: number(caller, value) });
        else properties.push([name, checked(target as Fields, name, value)]);
    }

    const { onDone, after, ...rest } = given ?? {};
    const options: TweenOptions = { ...rest, after: after instanceof RunningTween ? after.id : (after as undefined) };
    // The engine steps a component's own fields by itself, and calls back for the other properties.
    const setProperties = propertySetter(target as Fields, properties);
    const set = (fraction: number): void => {
        if (!setProperties(fraction) && fields.length === 0) world.cancel(id);
    };
    const id: TimerId = inNameOf(caller, () =>
        script.tween(
            world,
            target instanceof Component ? target : null,
            fields,
            ms, options, properties.length > 0 ? set : null,
        ),
    );
    if (onDone != null && typeof onDone !== "function") refuse(caller, onDone, "a function for onDone");
    if (onDone) world.whenDone(id, () => onDone(target));
    return new RunningTween(world, id);
}
