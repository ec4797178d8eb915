import { isComponent } from "./actions";
import { asComponent, type Box, Component, type ComponentType } from "./component";
import { core } from "./core";
import { visiting } from "./events";
import { areNumbers, asObject, checkRoom, refuse } from "./faults";
import { addressOf, type Bound, Field, writeField } from "./fields";
import { shown } from "./frame";

// prettier-ignore
const enum GroupAction { Count, Clear, List, Add, Remove, Has, Hit }

/** What a group gives to each component that it spawns. */
export interface GroupOptions {
    /** Without one, the scene that is current at the time. */
    scene?: unknown;
    /** In ticks. */
    life?: number;
    destroyOutside?: boolean;
}

/** `given` is what the game passed for the other of each pair, which may be a mere Box. */
function loop(method: string, visit: unknown, call: () => unknown, given?: Box): void {
    if (typeof visit !== "function") return refuse(`group.${method}()`, visit, "a function");
    visiting((member, other) => visit(member, given ?? other), call);
}

const dropped = new FinalizationRegistry((address: number) => core.freeGroup(address));

/**
 * Components of one sort, in the order that they joined, and what they hit. A member leaves when it is destroyed. Any
 * loop over a group may add and destroy freely: newcomers are left out.
 */
export class Group<T extends Component = Component> {
    options: GroupOptions;
    #address: number;

    constructor(options: GroupOptions = {}) {
        checkRoom();
        this.options = asObject("new Limner.Group()", options);
        this.#address = core.newGroup();
        dropped.register(this, this.#address);
    }

    #use(action: GroupAction, object?: Bound): number {
        checkRoom();
        return core.group(this.#address, action, object ? addressOf(object) : 0);
    }

    get count(): number {
        return this.#use(GroupAction.Count);
    }
    /** Makes a member of a component, which may be in many groups. It does not add it to the display. */
    add(member: T): T {
        if (isComponent("group.add()", member)) this.#use(GroupAction.Add, member);
        return member;
    }
    /** Makes a Component, or takes one that is made, and adds it to the group and the display. */
    spawn(member: T): T;
    spawn(width: number, height: number, color: string, x?: number, y?: number, type?: ComponentType): T;
    spawn(first: T | number, ...rest: [number?, string?, number?, number?, ComponentType?]): T {
        const member = first instanceof Component ? first : (new Component(first, ...rest) as T);
        const { scene = shown?.scene, life, destroyOutside } = this.options;
        if (life) writeField(member, Field.Lifetime, life);
        if (destroyOutside) writeField(member, Field.DestroyOutside, true, true);
        shown?.add(member, scene);
        return this.add(member);
    }
    /** Takes it out of the group, and leaves it on the display. */
    remove(member: T): void {
        if (isComponent("group.remove()", member)) this.#use(GroupAction.Remove, member);
    }
    has(member: Component): boolean {
        return isComponent("group.has()", member) && !!this.#use(GroupAction.Has, member);
    }
    /** Takes them all out of the group. */
    clear(): void {
        this.#use(GroupAction.Clear);
    }

    forEach(visit: (member: T) => void): void {
        loop("forEach", visit, () => this.#use(GroupAction.List));
    }
    [Symbol.iterator](): Iterator<T> {
        const members: T[] = [];
        this.forEach((member) => members.push(member));
        return members.values();
    }

    /** Calls `visit` for each pair that crashes. One that an earlier call has destroyed or parted is passed over. */
    forEachHit<Other extends Component>(
        others: Group<Other> | Other | Box,
        visit: (member: T, other: Other) => void,
    ): void {
        if (others instanceof Group)
            return loop("forEachHit", visit, () => core.pairs(this.#address, others.#address, NaN));
        const other = asComponent("group.forEachHit()", others);
        if (other) loop("forEachHit", visit, () => this.#use(GroupAction.Hit, other), others);
    }
    /** The same for the pairs whose centres are no more than `distance` apart. */
    forEachNear<Other extends Component>(
        others: Group<Other>,
        distance: number,
        visit: (member: T, other: Other) => void,
    ): void {
        const values = [distance];
        if (!(others instanceof Group)) refuse("group.forEachNear()", others, "a Group");
        else if (areNumbers("group.forEachNear()", values))
            loop("forEachNear", visit, () => core.pairs(this.#address, others.#address, values[0]));
    }
}
