import { isComponent } from "./actions";
import { asComponent, type Box, Component, type ComponentType } from "./component";
import { core } from "./core";
import { visiting } from "./events";
import { areNumbers, checkRoom, refuse } from "./faults";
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
        this.options = options;
        this.#address = core.newGroup();
        dropped.register(this, this.#address);
    }

    #use(action: GroupAction, object?: Bound): number {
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
        visiting(
            (member) => visit(member as T),
            () => this.#use(GroupAction.List),
        );
    }
    [Symbol.iterator](): Iterator<T> {
        const members: T[] = [];
        this.forEach((member) => members.push(member));
        return members.values();
    }

    /** Calls `visit` for each pair that crashes. A pair is passed over if an earlier call has destroyed or parted it. */
    forEachHit<Other extends Component>(
        others: Group<Other> | Other | Box,
        visit: (member: T, other: Other) => void,
    ): void {
        if (others instanceof Group) return this.#pairs(others, NaN, visit);
        const other = asComponent("group.forEachHit()", others);
        if (other)
            visiting(
                (member) => visit(member as T, others as Other),
                () => this.#use(GroupAction.Hit, other),
            );
    }
    /** The same for the pairs whose centres are no more than `distance` apart. */
    forEachNear<Other extends Component>(
        others: Group<Other>,
        distance: number,
        visit: (member: T, other: Other) => void,
    ): void {
        const values = [distance];
        if (!(others instanceof Group)) refuse("group.forEachNear()", others, "a Group");
        else if (areNumbers("group.forEachNear()", values)) this.#pairs(others, values[0], visit);
    }

    #pairs<Other extends Component>(
        others: Group<Other>,
        distance: number,
        visit: (member: T, other: Other) => void,
    ): void {
        const [first, second] = [this.#address, others.#address];
        visiting(
            (member, other) => visit(member as T, other as Other),
            () => core.pairs(first, second, distance),
        );
    }
}
