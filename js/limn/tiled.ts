// Maps that Tiled saved.
import { reply, textAt } from "../host/memory";
import { asComponent, type Box, type Component } from "./component";
import { core, namedAnswer } from "./core";
import { type Solid, solids } from "./extras";
import { areNumbers, checkRoom, choice, refuse, report, spelt } from "./faults";
import { addressOf } from "./fields";
import { withFiles } from "./tiled_files";

/** As Tiled spells their values. A member of a class is named "outer.inner". */
export type Properties = Record<string, string>;

export interface MapLayer {
    name: string;
    properties: Properties;
}

/** Something placed freely on a map. As for a Component, x and y are its top-left corner. */
export interface MapObject extends Required<Box> {
    id: number;
    name: string;
    /** Its class in Tiled. */
    type: string;
    angle: number;
    /** The id of the tile that it shows, or 0. */
    tile: number;
    properties: Properties;
}

/** It shows, beneath the game's objects, from when it has loaded until it is destroyed. */
export class TiledMap {
    /** The box of all its cells in the world. */
    x = 0;
    y = 0;
    width = 0;
    height = 0;
    tileWidth = 0;
    tileHeight = 0;
    properties: Properties = {};
    layers: MapLayer[] = [];
    /** Why it is empty, if its file failed. */
    error = "";

    #address = 0;
    #objects: MapObject[] = [];

    /** Those of that class, or all. */
    objects(type?: string): MapObject[] {
        return this.#objects.filter((object) => type === undefined || object.type === type);
    }
    /** The first of that name or id. */
    object(name: string | number): MapObject | undefined {
        return this.#objects.find((object) => object.name === name || object.id === name);
    }
    /** Takes an object's picture and its solidity off the map, for a Component to stand in. */
    hideObject(object: MapObject): void {
        this.#use("hideObject", [object?.id], core.hideObject);
    }

    /** The id in a cell of a layer, or else the uppermost. 0 is none. */
    idAt(tx: number, ty: number, layer?: string | number): number {
        return this.#use("idAt", [tx, ty], core.tileAt, layer) ?? 0;
    }
    cellAt(x: number, y: number): { tx: number; ty: number } | undefined {
        return this.#use("cellAt", [x, y], (map, atX, atY) => (core.cellAt(map, atX, atY), namedAnswer(["tx", "ty"])));
    }
    add(id: number, tx: number, ty: number, layer: string | number = 0): void {
        checkRoom();
        this.#use("add", [id, tx, ty], core.putTile, layer);
    }
    remove(tx: number, ty: number, layer: string | number = 0): void {
        this.add(0, tx, ty, layer);
    }
    /** Whether an object touches a tile with that id, 0 being any. */
    crashWith(object: Component | Box, id = 0): boolean {
        const component = asComponent("map.crashWith()", object);
        return !!component && !!this.#use("crashWith", [addressOf(component), id], core.mapCrash);
    }
    setSolid(id: number, solid: Solid = "block"): void {
        const how = choice("map.setSolid()", solid, solids);
        if (how >= 0) this.#use("setSolid", [id, how], core.setSolid);
    }
    /** A layer that is not shown is not solid either. */
    showLayer(layer: string | number, shown = true): void {
        this.#use("showLayer", [Number(!!shown)], core.showLayer, layer ?? NaN);
    }
    destroy(): void {
        this.#use("destroy", [], core.freeMap);
        this.#address = 0;
    }

    /** `call` is given the map's address, the values, and the layer's number or -1. */
    #use<Result>(
        method: string,
        values: unknown[],
        call: (...values: number[]) => Result,
        layer?: string | number,
    ): Result | undefined {
        const caller = `map.${method}()`;
        const n = layer === undefined ? -1 : this.layers.findIndex(({ name }, i) => layer === name || layer === i);
        if (!this.#address || !areNumbers(caller, values)) return undefined;
        return n < 0 && layer !== undefined
            ? refuse(caller, layer, "the name or number of one of its layers")
            : call(this.#address, ...values, n);
    }

    /** @internal */
    static read(path: string): TiledMap {
        const map = new TiledMap();
        let part: { properties: Properties; type?: string } = map;
        listener = (key, text) => {
            const named = { name: text, properties: {} };
            if (key === "m") Object.assign(map, namedAnswer([...box, "tileWidth", "tileHeight"]));
            else if (key === "l") map.layers.push((part = named));
            else if (key === "o")
                map.#objects.push((part = { ...named, type: "", ...namedAnswer([...box, "angle", "id", "tile"]) }));
            else if (key === "t") part.type = text;
            else
                Object.defineProperty(part.properties, key.slice(1), { value: text, enumerable: true, writable: true });
        };
        map.#address = core.readMap(reply(path));
        return map;
    }
}

const box = ["x", "y", "width", "height"] as const;
let listener: (key: string, text: string) => void;

export const tiledImports = {
    describe: (key: number, keySize: number, text: number, size: number): void =>
        listener(textAt(key, keySize), textAt(text, size)),
};

/**
 * Reads a map that Tiled saved, as TMX or JSON. A failure is reported, and gives an empty map that holds the `error`.
 * `files` stand in for those that a page cannot fetch: the text of a map, tileset or template, or an image's address.
 */
export async function loadMap(path: string, files: Record<string, string> = {}): Promise<TiledMap> {
    try {
        path = String(path); // which may run the game's code, as a trial must not
        return await withFiles(files, () => TiledMap.read(path));
    } catch (failure) {
        const error = `cannot load the map ${spelt(path)}: ${(failure as Error).message}`;
        report(error);
        return Object.assign(new TiledMap(), { error });
    }
}
