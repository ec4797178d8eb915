// What `Limner` has for the world of Limn's globals, which needs no display named.
import * as engine from "../api/generated/bindings";
import { held } from "../api/handle";
import type { ObjectTweenOptions, TweenTargets } from "../api/shims";
import { usePads } from "../browser/stage";
import { bytes } from "../host/memory";
import { type Component, core, isComponent } from "./component";
import { flatHit, type Hit } from "./extras";
import { settings } from "./frame";
import { Group } from "./group";
import { asObject, attempt, toNumber } from "./lenient";
import { world } from "./page";
import { join, listRooms } from "./room";
import { currentId, gameId, save } from "./save";
import { loadMap } from "./tiled";

export interface TweenOptions extends Omit<ObjectTweenOptions<Component>, "onDone"> {
    /** Runs in the tick in which it arrives; not if all its fields are replaced, or its component destroyed first. */
    onDone?: (component: Component) => void;
}

const keyEdge =
    (name: "pressed" | "released") =>
    (key: number): boolean =>
        !!attempt(`Limner.${name}()`, [key], (code) => code >= 0 && code < 256 && world().keys[name](Math.trunc(code)));

export const forLimn = {
    get renderer(): typeof settings.renderer {
        return settings.renderer;
    },
    set renderer(renderer) {
        settings.renderer = renderer;
    },

    /** Names the game's save and replays. It starts as the page's `limner-id`, or else as "@" and the page's path. */
    get id(): string {
        gameId.wasRead = true;
        return currentId() as string;
    },
    set id(value) {
        Object.assign(gameId, { value, isSet: true, isOwn: gameId.isOwn || !gameId.wasRead });
    },

    get gamepads(): readonly engine.Gamepad[] {
        usePads();
        return world().gamepads;
    },

    Group,
    loadMap,
    save,
    join,
    rooms: listRooms,
    /** True in the one tick in which a key went down, by its keyCode. */
    pressed: keyEdge("pressed"),
    released: keyEdge("released"),

    /** Takes fields to new values in `ms`. It replaces any tween of the same fields. */
    tween(component: Component, to: TweenTargets<engine.Component>, ms: number, options: TweenOptions = {}): void {
        const [caller, names] = ["Limner.tween()", Object.keys(asObject("Limner.tween()", to))];
        attempt(caller, [ms, ...Object.values(Object(to))], (length, ...values) => {
            engine.script.revive(core(component));
            world().tween(
                core(component),
                Object.fromEntries(names.map((name, i) => [name, values[i]])),
                length,
                asObject(caller, options) as ObjectTweenOptions<engine.Component>,
            );
        });
    },

    /** The first solid tile or component on the way from one point to another, `ignoring` aside. */
    rayCast(x: number, y: number, toX: number, toY: number, ignoring?: Component): Hit | null {
        const hit = attempt("Limner.rayCast()", [x, y, toX, toY], (...way) =>
            world().rayCast(
                { x: way[0], y: way[1] },
                { x: way[2], y: way[3] },
                isComponent(ignoring) ? core(ignoring) : null,
            ),
        );
        return hit ? flatHit(hit) : null;
    },

    /** Draws a layer's components in the order of their bottom edges, as a world seen from above needs. */
    sortByY: (layer = 0, sorted = true): void => world().sortByY(toNumber(layer), sorted),
    /** Lets F3 show the overlay for every player. Otherwise it does so only where the tools are on. */
    allowOverlay: (): void => new engine.script.Runner(world()).allowOverlay(),
    /** The size of the core's memory, and how many components it is using. */
    memory: (): { bytes: number; components: number } => ({
        bytes: bytes.length,
        components: [...held.values()].filter(isComponent).length,
    }),
};
