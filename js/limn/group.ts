import * as engine from "../api/generated/bindings";
import { builtInClasses, isHandle } from "../api/handle";
import { stage } from "../browser/stage";
import { asComponent, type Box, Component, core, isComponent } from "./component";
import { asObject, attempt } from "./lenient";
import { shown, world } from "./page";
import { place } from "./scenes";

/** What a group in the world of Limn's globals gives to each component that it spawns. */
export interface GroupOptions extends Omit<engine.GroupOptions, "scene"> {
    /** Without one, the scene that is current at the time. */
    scene?: unknown;
}

/** A group of Limn's components. */
export interface Group<T extends Component = Component> extends Iterable<T> {
    options: GroupOptions;
    readonly count: number;
    add(member: T): T;
    /** Adds it to the scene too. */
    spawn(member: T): T;
    spawn(...args: ConstructorParameters<typeof Component>): T;
    remove(member: T): void;
    has(member: Component): boolean;
    clear(): void;
    forEach(visit: (member: T) => void): void;
    forEachHit<Other extends Component>(others: Group<Other>, visit: (member: T, other: Other) => void): void;
    forEachHit<Other extends Box>(other: Other, visit: (member: T, other: Other) => void): void;
    forEachNear<Other extends Component>(
        others: Group<Other>,
        distance: number,
        visit: (member: T, other: Other) => void,
    ): void;
}

class EitherGroup extends engine.Group {
    /** Of one for Limn's components. */
    declare options?: GroupOptions;

    /** The engine makes groups too. */
    static override [Symbol.hasInstance](value: unknown): boolean {
        return Function.prototype[Symbol.hasInstance].call(this === EitherGroup ? engine.Group : this, value);
    }

    constructor(display?: engine.World | GroupOptions, options?: engine.GroupOptions) {
        super(isHandle(display) ? (display as engine.World) : world(), options);
        if (isHandle(display)) return;
        this.options = asObject("new Limner.Group()", display ?? {});
        for (const [name, method] of Object.entries(limnMethods)) {
            const lenient = (...args: unknown[]): unknown =>
                attempt(`group.${name}()`, [], () => Reflect.apply(method, this, args));
            if (!Object.hasOwn(new.target.prototype, name))
                Object.defineProperty(this, name, { value: lenient, writable: true });
        }
    }
}

/** With a display it is the engine's Group. Without one it is for Limn's components, and its `spawn` makes those. */
export const Group = EitherGroup as unknown as {
    new <T extends engine.Component = engine.Component>(
        display: engine.World,
        options?: engine.GroupOptions,
    ): engine.Group<T>;
    new <T extends Component = Component>(options?: GroupOptions): Group<T>;
};

builtInClasses.add(EitherGroup);
const own = engine.Group.prototype;

const limnMethods: ThisType<EitherGroup> = {
    add(member: engine.Component): unknown {
        engine.script.revive(member);
        own.add.call(this, member);
        return member;
    },
    spawn(...args: ConstructorParameters<typeof Component>): unknown {
        if (stage && stage.display !== world())
            engine.report("this Group has no display, so what it spawns is not shown. Write new Group(display)");
        const member = isComponent(args[0]) ? (args[0] as Component) : new Component(...args);
        const { scene = shown.display?.scene, life, destroyOutside } = this.options ?? {};
        if (life) member.limner.life = Number(life);
        if (destroyOutside) member.limner.destroyOutside = true;
        place("add", member, scene, false);
        return this.add(core(member));
    },
    /** The other may be a mere Box, which `visit` is then given. */
    forEachHit(others: unknown, visit: (member: unknown, other: unknown) => void): void {
        if (others instanceof engine.Group) return own.forEachHit.call(this, others as never, visit as never);
        const other = asComponent("group.forEachHit()", others);
        if (!other) return;
        engine.script.revive(other);
        const each = typeof visit === "function" ? (member: unknown) => visit(member, others) : visit;
        own.forEachHit.call(this, isComponent(others) ? other : engine.move.stamp(other), each);
    },
    forEachNear: own.forEachNear,
    forEach: own.forEach,
    remove: own.remove,
    has: own.has,
};
