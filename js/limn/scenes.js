import { Component, core, isComponent } from "./component";
import { refuse, toNumber } from "./lenient";
import { page, shown, world } from "./page";
/** The numbers from here up stand for scenes that are any other value, such as a name. */
const firstNamed = 2 ** 30;
const names = [];
const standIns = new WeakMap();
const stoodFor = new WeakMap();
/** As Limn compares scenes with ==, 1 and "1" are the same. */
export function sceneNumber(scene) {
    const number = toNumber(scene);
    if (Number.isInteger(number) && Math.abs(number) < firstNamed)
        return number;
    const index = names.findIndex((name) => Object.is(name, scene));
    return firstNamed + (index < 0 ? names.push(scene) - 1 : index);
}
function componentFor(caller, object) {
    if (isComponent(object))
        return object;
    if (typeof object?.update !== "function")
        return refuse(caller, object, "a Component");
    if (!standIns.has(object)) {
        const methods = { update: (context) => object.update(context), move: () => object.move?.() };
        const standIn = Object.assign(new Component(), methods);
        standIns.set(object, standIn);
        stoodFor.set(standIn, object);
    }
    return standIns.get(object);
}
export function place(how, object, scene, isStatic) {
    const number = sceneNumber(scene);
    const component = componentFor(isStatic ? `fake.${how}()` : `display.${how}()`, object);
    if (component)
        (isStatic ? world().fake : world())[how](core(component), number);
    ++shown.changes;
    if (how === "remove")
        ++shown.removals;
}
/** Gives a function that lists the scenes' objects. A loop may call it for each of them, so the list is kept. */
export function lister(statics, wanted) {
    let entries = [];
    let listedAt = -1;
    return () => {
        if (listedAt === shown.changes)
            return entries;
        listedAt = shown.changes;
        const all = page()
            .entries(statics)
            .map(({ component, scene }) => {
            const x = component;
            return { x: stoodFor.get(x) ?? x, scene: names[scene - firstNamed] ?? scene };
        });
        return (entries = all.filter(({ x }) => wanted(x)));
    };
}
