// Limner.loadMap(): a map that Tiled saved, in the world of Limn's globals.
import * as engine from "../api/generated/bindings";
import { loadMap as loadInto } from "../browser/display";
import { asComponent } from "./component";
import { attempt, refuse } from "./lenient";
import { inWorld, world } from "./page";
const plainCopy = (value) => ({ ...value });
function copyOf({ id, name, type, x, y, width, height, angle, tile, properties }) {
    return {
        id,
        name,
        type,
        x,
        y,
        width,
        height,
        angle,
        tile: tile & ~engine.tileFlags,
        properties: plainCopy(properties),
    };
}
/** It shows, beneath the game's objects, from when it has loaded until it is destroyed. */
export class TiledMap {
    limner;
    error;
    /** The box of all its cells in the world. */
    x = 0;
    y = 0;
    width = 0;
    height = 0;
    tileWidth = 0;
    tileHeight = 0;
    #objects;
    /** `limner` is the engine's own map, and `error` says why it is empty, if its file failed. */
    constructor(limner, error = "") {
        this.limner = limner;
        this.error = error;
        if (!error)
            Object.assign(this, limner.bounds, { tileWidth: limner.tileWidth, tileHeight: limner.tileHeight });
        this.#objects = limner.objects().map(copyOf);
    }
    get properties() {
        return plainCopy(this.limner.properties);
    }
    get layers() {
        return Array.from({ length: this.limner.layerCount }, (_, n) => {
            const { name, properties } = this.limner.at(n);
            return { name, properties: plainCopy(properties) };
        });
    }
    /** Those of that class, or all. */
    objects(type) {
        return this.#objects.filter((object) => type === undefined || object.type === type);
    }
    /** The first of that name or id. */
    object(name) {
        return this.#objects.find((object) => object.name === name || object.id === name);
    }
    /** Takes an object's picture and its solidity off the map, for a Component to stand in. */
    hideObject(object) {
        this.#use("hideObject", [object?.id], (map, id) => {
            const own = map.object(id);
            if (own)
                map.take(own);
        });
    }
    /** The id in a cell of a layer, or else the uppermost. 0 is none. */
    idAt(tx, ty, layer) {
        return this.#use("idAt", [tx, ty], (map, x, y, n) => map.idAt(x, y, n), layer) ?? 0;
    }
    cellAt(x, y) {
        return this.#use("cellAt", [x, y], (map, atX, atY) => map.cellAt({ x: atX, y: atY }));
    }
    add(id, tx, ty, layer = 0) {
        this.#use("add", [id, tx, ty], (map, tile, x, y, n) => map.add(tile, x, y, n), layer);
    }
    remove(tx, ty, layer = 0) {
        this.add(0, tx, ty, layer);
    }
    /** Whether an object touches a tile with that id, 0 being any. */
    crashWith(object, id = 0) {
        const component = asComponent("map.crashWith()", object);
        return (!!component &&
            !!this.#use("crashWith", [id], (map, tile) => inWorld(component, () => map.crashWith(component, tile))));
    }
    setSolid(id, solid = "block") {
        this.#use("setSolid", [id], (map, tile) => map.setSolid(tile, solid));
    }
    /** A layer that is not shown is not solid either. */
    showLayer(layer, shown = true) {
        this.#use("showLayer", [], (map, n) => (map.at(n).shown = shown), layer ?? NaN);
    }
    destroy() {
        this.limner.destroy();
    }
    /** `run` is given the map, the values, and the layer's number if there is one. */
    #use(method, values, run, layer) {
        const [caller, map] = [`map.${method}()`, this.limner];
        if (!map.world)
            return undefined;
        if (layer !== undefined) {
            let n = 0;
            while (n < map.layerCount && layer !== n && (typeof layer !== "string" || layer !== map.at(n).name))
                ++n;
            if (n === map.layerCount)
                return refuse(caller, layer, "the name or number of one of its layers");
            values.push(n);
        }
        return attempt(caller, values, (...numbers) => run(map, ...numbers));
    }
}
/**
 * Reads a map that Tiled saved, as TMX or JSON. A failure is reported, and gives an empty map that holds the `error`.
 * `files` stand in for those that a page cannot fetch: the text of a map, tileset or template, or an image's address.
 */
export async function loadMap(path, files = {}) {
    try {
        return new TiledMap(await loadInto(world(), String(path), undefined, files));
    }
    catch (failure) {
        const { message } = failure;
        engine.report(message);
        return new TiledMap(new engine.TileMap(), message);
    }
}
