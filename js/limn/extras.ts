// `component.limner`: the engine's own object for one of Limn's components.
import * as engine from "../api/generated/bindings";
import { aliasOf, builtInClasses, type Handle, refresh, type Token } from "../api/handle";
import { world } from "./page";

/** Where a moving component or a ray met something solid. */
export type Hit = engine.Hit & { x: number; y: number; normalX: number; normalY: number };
export type Solid = engine.Solid;

export const flatHit = (hit: engine.Hit): Hit => ({
    ...hit,
    ...hit.point,
    normalX: hit.normal.x,
    normalY: hit.normal.y,
});

export interface Extras extends Omit<engine.Component, "onHitSolid"> {
    /** Whether it is in any scene. */
    readonly added: boolean;
    /** Called for each solid thing that it ran into in a tick, the floor that it stands on included. */
    onHitSolid: ((hit: Hit) => void) | null | undefined;
    /** Ends its tweens, glides and thrown arc where they are. */
    cancelTweens(): void;
}

type Constructor = new (token: Token) => engine.Component;
const classes = new Map<Constructor, Constructor>();

function withExtras(Base: Constructor): Constructor {
    class Extended extends Base {
        #onHitSolid: unknown;

        get added(): boolean {
            return this.world !== null;
        }
        override get onHitSolid(): never {
            return this.#onHitSolid as never;
        }
        override set onHitSolid(handler: never) {
            const call = (this.#onHitSolid = handler as Extras["onHitSolid"]);
            super.onHitSolid = call && ((component, hit) => call.call(component, flatHit(hit)));
        }
        cancelTweens(): void {
            world().cancelTweens(this);
        }
        override [refresh](): void {}
    }
    builtInClasses.add(Extended);
    classes.set(Base, Extended);
    return Extended;
}

/** @internal */
export function extrasOf(object: Handle): Extras {
    const token = aliasOf(object);
    const Base = token.kind.class as Constructor;
    return new (classes.get(Base) ?? withExtras(Base))(token) as unknown as Extras;
}
