// What limner-net.js needs of the engine. It is a script of its own, so it cannot import these. They are no API.
import { act, Action, ask } from "./actions";
import { spellColor } from "./colors";
import { Component } from "./component";
import { answer, core } from "./core";
import { areNumbers, asObject, checkRoom, guarded, refuse, report, toNumber } from "./faults";
import { isBound, readField } from "./fields";
import { tickRate } from "./frame";
import { place } from "./scenes";

/** Takes part in each tick. */
export interface Plug {
    beforeUpdate: () => void;
    afterStep: () => void;
    /** For the overlay: whether it is connected, its ping and delay, and its bytes in and out. */
    figures: () => number[];
}

export const plugs = new Set<Plug>();

// prettier-ignore
export const inside = {
    plugs, Component, isBound, readField, spellColor, place,
    areNumbers, asObject, checkRoom, guarded, refuse, report, toNumber,
    tickRate: (): number => tickRate,
    /** Whether it jumped in the last tick. */
    leapt: (c: Component): boolean => !!ask(c, Action.Leapt),
    teleport: (c: Component, x: number, y: number): unknown => act("", Action.Teleport, c, x, y),
    /** The camera's x, y, width and height. */
    view: (): number[] => (core.view(), answer(4)),
};
