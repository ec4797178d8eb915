import * as engine from "../api/generated/bindings";
import { builtInClasses, isHandle } from "../api/handle";
import { stage } from "../browser/stage";
import { asComponent, Component, core, isComponent } from "./component";
import { asObject, attempt } from "./lenient";
import { shown, world } from "./page";
import { place } from "./scenes";
class EitherGroup extends engine.Group {
    /** The engine makes groups too. */
    static [Symbol.hasInstance](value) {
        return Function.prototype[Symbol.hasInstance].call(this === EitherGroup ? engine.Group : this, value);
    }
    constructor(display, options) {
        super(isHandle(display) ? display : world(), options);
        if (isHandle(display))
            return;
        this.options = asObject("new Limner.Group()", display ?? {});
        for (const [name, method] of Object.entries(limnMethods)) {
            const lenient = (...args) => attempt(`group.${name}()`, [], () => Reflect.apply(method, this, args));
            if (!Object.hasOwn(new.target.prototype, name))
                Object.defineProperty(this, name, { value: lenient, writable: true });
        }
    }
}
/** With a display it is the engine's Group. Without one it is for Limn's components, and its `spawn` makes those. */
export const Group = EitherGroup;
builtInClasses.add(EitherGroup);
const own = engine.Group.prototype;
const limnMethods = {
    add(member) {
        engine.script.revive(member);
        own.add.call(this, member);
        return member;
    },
    spawn(...args) {
        if (stage && stage.display !== world())
            engine.report("this Group has no display, so what it spawns is not shown. Write new Group(display)");
        const member = isComponent(args[0]) ? args[0] : new Component(...args);
        const { scene = shown.display?.scene, life, destroyOutside } = this.options ?? {};
        if (life)
            member.limner.life = Number(life);
        if (destroyOutside)
            member.limner.destroyOutside = true;
        place("add", member, scene, false);
        return this.add(core(member));
    },
    /** The other may be a mere Box, which `visit` is then given. */
    forEachHit(others, visit) {
        if (others instanceof engine.Group)
            return own.forEachHit.call(this, others, visit);
        const other = asComponent("group.forEachHit()", others);
        if (!other)
            return;
        engine.script.revive(other);
        const each = typeof visit === "function" ? (member) => visit(member, others) : visit;
        own.forEachHit.call(this, isComponent(others) ? other : engine.move.stamp(other), each);
    },
    forEachNear: own.forEachNear,
    forEach: own.forEach,
    remove: own.remove,
    has: own.has,
};
