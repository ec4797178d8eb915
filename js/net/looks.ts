// A shared component as a list of numbers and a text. The order is that of `Looks` in src/script/net/party.cpp.
import type { Look } from "../limn/component";
import type { Field } from "../limn/fields";
import { engine } from "./engine";
import { decode, encode } from "./json";
import type { Component } from "./limner.mjs";
import type { Shared } from "./types";

// prettier-ignore
const enum At {
    X, Y, Width, Height, Angle, Radius, Color, Type, Alpha, Scale, Layer, Solid,
    IsCircle, ChangeAngle, Hidden, FlipX, FlipY, Kind, Everywhere, Values,
}
const valueCount = 8;

// To import these would bring a second engine along, so the compiler checks them instead.
const tint: Field.Tint = 13;
const look: Field.Look = 14;
const solidity: Field.Solidity = 19;
const image: Look.Image = 2;
const words: Look.Text = 3;
const solids = [false, "block", "oneWay", "slopeRight", "slopeLeft"] as const;

export const newShared = (): Shared => ({
    kind: 0,
    data: {},
    values: new Array<number>(valueCount).fill(0),
    everywhere: false,
    text: "",
    owner: null,
    id: 0,
});

export function looksOf(c: Component, { kind, everywhere, values }: Shared): number[] {
    const { alpha, scale, layer, hidden, flipX, flipY } = c.limner;
    const raw = (field: Field): unknown => engine.readField(c, field);
    // prettier-ignore
    return [
        c.x, c.y, c.width, c.height, c.angle, c.radius, raw(tint), raw(look), alpha, scale, layer, raw(solidity),
        !!c.isCircle, !!c.changeAngle, !!hidden, !!flipX, !!flipY, typeof kind === "number" ? kind : 0, !!everywhere,
        ...Array.from({ length: valueCount }, (_, i) => values?.[i] ?? 0),
    ].map(engine.toNumber);
}

/** `[kind, data]`, or the data alone where the kind is a number. Undefined if it cannot travel. */
export function textOf({ kind, data }: Shared): string | undefined {
    const text = encode("a shared component's data", data);
    if (text === undefined) return undefined;
    const isEmpty = !text || text === "{}";
    if (typeof kind !== "string") return isEmpty ? "" : text;
    return `[${JSON.stringify(kind)}${isEmpty ? "" : `,${text}`}]`;
}

/** `text` is given when it has changed. */
export function readShared(shared: Shared, looks: number[], text?: string): void {
    if (text !== undefined) {
        const sent: unknown = decode(text);
        const [kind, data] = Array.isArray(sent) ? sent : [0, sent];
        const isRecord = data === Object(data) && !Array.isArray(data);
        Object.assign(shared, { text, kind: typeof kind === "string" ? kind : 0, data: isRecord ? data : {} });
    }
    if (typeof shared.kind !== "string") shared.kind = looks[At.Kind];
    shared.everywhere = !!looks[At.Everywhere];
    shared.values = looks.slice(At.Values);
}

/** Writes the place, the angle, and whatever else differs from `before`, so that a game's own changes last. See Room.trustLooks. */
export function dress(
    c: Component,
    now: number[],
    before: number[] | undefined,
    jumped: boolean,
    trustLooks: boolean,
): void {
    if (jumped) engine.teleport(c, now[At.X], now[At.Y]);
    [c.x, c.y, c.angle] = [now[At.X], now[At.Y], now[At.Angle]];
    if (before && now.every((value, at) => value === before[at] || at <= At.Y || at === At.Angle)) return;

    const write = <T extends object>(to: T, name: keyof T, at: At, read: (value: number) => unknown = Number): void => {
        if (now[at] !== before?.[at]) Reflect.set(to, name, read(now[at]));
    };
    const extras = c.limner;
    write(extras, "hidden", At.Hidden, Boolean);
    write(extras, "flipX", At.FlipX, Boolean);
    write(extras, "flipY", At.FlipY, Boolean);
    if (!trustLooks) return;

    // Limn keeps an image's file in `color` and a text's font in its size, and a peer must choose neither.
    const own = engine.readField(c, look) as Look;
    if (own !== words) {
        write(c, "width", At.Width);
        write(c, "height", At.Height);
    }
    if (own !== image) write(c, "color", At.Color, engine.spellColor);
    if (own < image) write(c, "type", At.Type, (type) => (type ? "circle" : "rect"));
    write(c, "radius", At.Radius);
    write(c, "isCircle", At.IsCircle, Boolean);
    write(c, "changeAngle", At.ChangeAngle, Boolean);
    write(extras, "alpha", At.Alpha);
    write(extras, "scale", At.Scale);
    write(extras, "layer", At.Layer);
    write(extras, "solid", At.Solid, (solid) => solids[solid] ?? false);
}
