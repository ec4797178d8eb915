// Limner's additions to Limn, under one name.
import { bytes } from "../host/memory";
import type { Component } from "./component";
import { core } from "./core";
import { type Hit, takeHit, tween } from "./extras";
import { areNumbers, toNumber } from "./faults";
import { addressOf, attached, isBound } from "./fields";
import { settings } from "./frame";
import { Group } from "./group";
import { gamepads, pressed, released } from "./input";
import { inside } from "./plugs";
import { gameId, save } from "./save";
import { loadMap } from "./tiled";

export const Limner = Object.assign(settings, {
    /** Names the game's save and replays. It starts as the page's `limner-id`, or else as "@" and the page's path. */
    id: "",
    Group,
    tween,
    loadMap,
    gamepads,
    pressed,
    released,
    save,

    /** The first solid tile or component on the way from one point to another, `ignoring` aside. */
    rayCast(x: number, y: number, toX: number, toY: number, ignoring?: Component): Hit | null {
        const way: [number, number, number, number] = [x, y, toX, toY];
        if (!areNumbers("Limner.rayCast()", way)) return null;
        return core.rayCast(...way, isBound(ignoring) ? addressOf(ignoring) : 0) ? takeHit() : null;
    },
    /** Draws a layer's components in the order of their bottom edges, as a world seen from above needs. */
    sortByY: (layer = 0, sorted = true): void => core.sortByY(toNumber(layer), !!sorted),
    /** The size of the core's memory, and how many components are in it. */
    memory: (): { bytes: number; components: number } => ({ bytes: bytes.length, components: attached.size }),
});

Object.defineProperty(Limner, "id", {
    get(): string {
        gameId.wasRead = true;
        return gameId.value;
    },
    set(id: string): void {
        gameId.value = id;
        gameId.isOwn ||= !gameId.wasRead;
    },
});
Object.defineProperty(Limner, Symbol.for("limner.inside"), { value: inside });
