// Maps that Tiled saved. The core reads a map in one go, so it is read again until all that it names has arrived.
import { refuse as refuseImport, reply, textAt } from "../host/memory";
import { asComponent, type Box, type Component } from "./component";
import { core, namedAnswer } from "./core";
import { type Solid, solids } from "./extras";
import { areNumbers, checkRoom, choice, refuse, report, reportsOf, spelt } from "./faults";
import { addressOf } from "./fields";
import { aliases, misses, pictures } from "./pictures";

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
        return this.#use("idAt", [tx, ty, layer === undefined ? -1 : this.#layer(layer)], core.tileAt) ?? 0;
    }
    cellAt(x: number, y: number): { tx: number; ty: number } | undefined {
        return this.#use(
            "cellAt",
            [x, y],
            (...at: [number, number, number]) => (core.cellAt(...at), namedAnswer(["tx", "ty"])),
        );
    }
    add(id: number, tx: number, ty: number, layer: string | number = 0): void {
        checkRoom();
        this.#use("add", [id, tx, ty, this.#layer(layer)], core.putTile);
    }
    remove(tx: number, ty: number, layer: string | number = 0): void {
        this.add(0, tx, ty, layer);
    }
    /** Whether an object touches a tile with that id, 0 being any. */
    crashWith(object: Component | Box, id = 0): boolean {
        const wanted = [id];
        const component = areNumbers("map.crashWith()", wanted) && asComponent("map.crashWith()", object);
        return !!component && !!this.#use("crashWith", [addressOf(component), wanted[0]], core.mapCrash);
    }
    setSolid(id: number, solid: Solid = "block"): void {
        const how = choice("map.setSolid()", solid, solids);
        if (how >= 0) this.#use("setSolid", [id, how], core.setSolid);
    }
    /** A layer that is not shown is not solid either. */
    showLayer(layer: string | number, shown = true): void {
        this.#use("showLayer", [this.#layer(layer), Number(!!shown)], core.showLayer);
    }
    destroy(): void {
        this.#use("destroy", [], core.freeMap);
        this.#address = 0;
    }

    #layer(layer: string | number): number | undefined {
        const n = typeof layer === "string" ? this.layers.findIndex(({ name }) => name === layer) : layer;
        return this.layers[n] ? n : refuse("a map", layer, "the name or number of one of its layers");
    }

    #use<Values extends number[], Result>(
        method: string,
        values: { [I in keyof Values]: number | undefined },
        call: (map: number, ...values: Values) => Result,
    ): Result | undefined {
        if (!areNumbers(`map.${method}()`, values) || !this.#address) return undefined;
        return call(this.#address, ...(values as Values));
    }

    /** @internal */
    static read(path: string): TiledMap {
        const map = new TiledMap();
        let part: { properties: Properties; type?: string } = map;
        listener = (key, text) => {
            const named = { name: text, properties: {} };
            if (key === "e") map.error = `cannot load the map ${spelt(path)}: ${text}`;
            else if (key === "m") Object.assign(map, namedAnswer([...box, "tileWidth", "tileHeight"]));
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
const largestFile = 2 ** 26;

/** A file's bytes, or why there are none. */
type Fetched = Uint8Array | Error;
let listener: (key: string, text: string) => void;
let fileNamed: (path: string) => Fetched;

export const tiledImports = {
    describe: (key: number, keySize: number, text: number, size: number): void =>
        listener(textAt(key, keySize), textAt(text, size)),
    readFile(path: number, size: number): number {
        const file = fileNamed(textAt(path, size));
        return file instanceof Error ? refuseImport(file.message) : reply(file);
    },
};

async function fetchFile(path: string, given: string | undefined): Promise<Uint8Array> {
    if (given !== undefined) return new TextEncoder().encode(given);
    if (new URL(path, document.baseURI).protocol === "file:")
        throw Error("a page that is opened from disk may not read files. Serve it, or pass the file's text");
    const response = await fetch(path);
    if (!response.ok) throw Error(`the server answered ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (bytes.length > largestFile) throw Error("it is past the limit of 64 MB");
    return bytes;
}

/**
 * Reads a map that Tiled saved, as TMX or JSON. A failure is reported, and gives an empty map that holds the `error`.
 * `files` stand in for those that a page cannot fetch: the text of a map, tileset or template, or an image's address.
 */
export async function loadMap(path: string, files: Record<string, string> = {}): Promise<TiledMap> {
    path = String(path);
    const given = new Map(Object.entries(files));
    given.forEach((value, name) => aliases.set(name, value));
    const fetched = new Map<string, Fetched>();
    for (;;) {
        const waits: unknown[] = [];
        fileNamed = (name) => {
            const keep = (file: Fetched): unknown => fetched.set(name, file);
            if (!fetched.has(name)) waits.push(fetchFile(name, given.get(name)).then(keep, keep));
            return fetched.get(name) ?? Error("it has yet to arrive");
        };
        const missesBefore = misses;
        let map = new TiledMap();
        checkRoom();
        const messages = reportsOf(() => (map = TiledMap.read(path)));
        if (misses > missesBefore) waits.push(...pictures.map(({ loading }) => loading));
        if (waits.length === 0) {
            [...messages, map.error].filter(Boolean).forEach(report);
            return map;
        }
        map.destroy();
        core.forgetReports();
        await Promise.all(waits);
    }
}
