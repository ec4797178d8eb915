// `component.limner`: the engine's own object for one of Limn's components.
import * as engine from "../api/generated/bindings";
import { aliasOf, builtInClasses, refresh } from "../api/handle";
import { world } from "./page";
export const flatHit = (hit) => ({
    ...hit,
    ...hit.point,
    normalX: hit.normal.x,
    normalY: hit.normal.y,
});
const classes = new Map();
function withExtras(Base) {
    class Extended extends Base {
        #onHitSolid;
        get added() {
            return this.world !== null;
        }
        get onHitSolid() {
            return this.#onHitSolid;
        }
        set onHitSolid(handler) {
            const call = (this.#onHitSolid = handler);
            super.onHitSolid = call && ((component, hit) => call.call(component, flatHit(hit)));
        }
        cancelTweens() {
            world().cancelTweens(this);
        }
        [refresh]() { }
    }
    builtInClasses.add(Extended);
    classes.set(Base, Extended);
    return Extended;
}
/** @internal */
export function extrasOf(object) {
    const token = aliasOf(object);
    const Base = token.kind.class;
    return new (classes.get(Base) ?? withExtras(Base))(token);
}
