// Putting objects in the core's scenes, and listing them as Limn's globals do.
import type { Context } from "./canvas2d";
import { type Box, Component, core, isComponent } from "./component";
import { refuse, toNumber } from "./lenient";
import { page, shown, world } from "./page";

/** Anything that draws itself may be added, as under Limn. */
export interface Addable extends Partial<Box> {
    update(context: Context): void;
    move?(): void;
}

/** The numbers from here up stand for scenes that are any other value, such as a name. */
const firstNamed = 2 ** 30;
const names: unknown[] = [];
const standIns = new WeakMap<object, Component>();
const stoodFor = new WeakMap<object, Component>();

/** As Limn compares scenes with ==, 1 and "1" are the same. */
export function sceneNumber(scene: unknown): number {
    const number = toNumber(scene);
    if (Number.isInteger(number) && Math.abs(number) < firstNamed) return number;
    const index = names.findIndex((name) => Object.is(name, scene));
    return firstNamed + (index < 0 ? names.push(scene) - 1 : index);
}

function componentFor(caller: string, object: Addable): Component | undefined {
    if (isComponent(object)) return object;
    if (typeof object?.update !== "function") return refuse(caller, object, "a Component");
    if (!standIns.has(object)) {
        const methods = { update: (context: Context) => object.update(context), move: () => object.move?.() };
        const standIn = Object.assign(new Component(), methods);
        standIns.set(object, standIn);
        stoodFor.set(standIn, object as Component);
    }
    return standIns.get(object);
}

export function place(how: "add" | "remove", object: Addable, scene: unknown, isStatic: boolean): void {
    const number = sceneNumber(scene);
    const component = componentFor(isStatic ? `fake.${how}()` : `display.${how}()`, object);
    if (component) (isStatic ? world().fake : world())[how](core(component), number);
    ++shown.changes;
    if (how === "remove") ++shown.removals;
}

/** An entry of `comm`, `commp` or `tileComm`. */
export interface Entry {
    x: Component;
    scene: unknown;
}

/** Gives a function that lists the scenes' objects. A loop may call it for each of them, so the list is kept. */
export function lister(statics: boolean, wanted: (object: Component) => boolean): () => Entry[] {
    let entries: Entry[] = [];
    let listedAt = -1;
    return () => {
        if (listedAt === shown.changes) return entries;
        listedAt = shown.changes;
        const all = page()
            .entries(statics)
            .map(({ component, scene }): Entry => {
                const x = component as unknown as Component;
                return { x: stoodFor.get(x) ?? x, scene: names[scene - firstNamed] ?? scene };
            });
        return (entries = all.filter(({ x }) => wanted(x)));
    };
}
