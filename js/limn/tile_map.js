// Limn's TileMap. The core keeps and draws the cells. A tile becomes an object only when the game asks for it, and is
// from then on part of the static layer, so that any change to it shows.
import { describe } from "../api/checks";
import * as engine from "../api/generated/bindings";
import { pictureOf } from "../browser/pictures";
import { asComponent, Component, core, defineClass, engineClass, givePicture, isComponent, pictureIn, } from "./component";
import { areNumbers, refuse, toNumber } from "./lenient";
import { inWorld, world } from "./page";
import { place } from "./scenes";
export class Tile extends Component {
    /** @internal */
    static [engineClass] = engine.Component;
    tx = 0;
    ty = 0;
    tid = 0;
}
defineClass(Tile);
/** @internal Hears which map is shown. */
export const tileHooks = { onShow: () => { } };
/** Each id has two kinds in the core: one that shows, and after it one for cells whose Tile does. */
const shownKind = (id) => Math.max(2 * id - 1, 0);
const idOf = (coreKind) => (coreKind + 1) >> 1;
/** Beneath all else in the static layer. */
const lowestLayer = -30000;
/** Its tiles look as the template does now. */
function makerLike(template) {
    const { color, type } = template;
    const { alpha } = template.limner;
    const [picture, keepsCanvas] = [pictureIn(template), pictureIn(template)?.canvas?.deref()];
    return (width, height, x, y) => {
        const tile = new Tile(width, height, color, x, y, type);
        givePicture(tile, keepsCanvas ? pictureOf(keepsCanvas) : picture);
        tile.limner.alpha = alpha;
        return tile;
    };
}
function setKinds(cells, id, like) {
    cells.setKind(shownKind(id), core(like));
    cells.setKind(2 * id, { color: "transparent", solid: like.limner.solid });
}
/** Limn puts an empty entry before the templates, so that a tile's id is its index. This leaves the array alone. */
function byId(templates) {
    const shifted = (key) => typeof key === "string" && /^\d+$/.test(key) ? Number(key) - 1 : key;
    return new Proxy(templates, {
        get: (all, key) => (key === "length" ? all.length + 1 : Reflect.get(all, shifted(key))),
        set: (all, key, value) => Reflect.set(all, shifted(key), key === "length" ? value - 1 : value),
        has: (all, key) => shifted(key) in all,
    });
}
let shownMap;
const layers = [];
/** What tiles() has found since the last change, by id. */
const lists = new Map();
/** The static scene that the Tiles are in. */
let tileScene = 0;
/** @internal Call with `fake.scene`, since tiles show whichever that is. */
export function keepTilesIn(scene) {
    if (scene === tileScene)
        return;
    for (const { tiles } of layers) {
        for (const tile of tiles.values()) {
            place("remove", tile, tileScene, true);
            place("add", tile, scene, true);
        }
    }
    tileScene = scene;
}
/** @internal */
export const shownTiles = () => shownMap?.tiles() ?? [];
export class TileMap {
    /** The maps, by number. */
    map;
    /** The templates, by id. */
    tile;
    width;
    height;
    /** Those of the map shown: its size divided by its grid. */
    tileWidth = 0;
    tileHeight = 0;
    constructor(_display, rows, templates, width, height) {
        this.map = [rows];
        this.tile = Array.isArray(templates) ? byId(templates) : templates;
        this.width = width;
        this.height = height;
        this.tileWidth = toNumber(width) / rows?.[0]?.length;
        this.tileHeight = toNumber(height) / rows?.length;
    }
    /** All the tiles shown. */
    get tileList() {
        return this.#list(0);
    }
    /** Adds a map without showing it, and gives its number. */
    addMap(rows) {
        return this.map.push(rows) - 1;
    }
    /** Shows that map alone, or those together with the last on top. */
    show(stack = 0) {
        const numbers = [stack].flat();
        if (!areNumbers("tileFace.show()", numbers) || !numbers.every((n) => this.#rowsOf("show", n)))
            return;
        if (!Array.isArray(this.tile))
            return refuse("display.tile", this.tile, "an array of Components");
        for (const { cells, tiles } of layers.splice(0)) {
            cells.destroy();
            tiles.forEach((tile) => tile.destroy());
        }
        lists.clear();
        // eslint-disable-next-line @typescript-eslint/no-this-alias
        shownMap = this;
        for (const n of numbers)
            this.#build(n);
        tileHooks.onShow(numbers[0]);
    }
    /** Puts a tile in a cell of map `n`, in place of what was there. */
    add(id, tx, ty, n = 0) {
        this.#edit("add", id, tx, ty, n);
    }
    remove(tx, ty, n = 0) {
        this.#edit("remove", 0, tx, ty, n);
    }
    /** The uppermost tile in a cell of the maps shown. */
    rTile(tx, ty) {
        const cell = [tx, ty];
        return areNumbers("tileFace.rTile()", cell) && cell.every(Number.isInteger)
            ? this.#tilesAt(cell[0], cell[1]).pop()?.[1]
            : undefined;
    }
    /** The tiles shown with that id, 0 being any. The list stays as it is while tiles are removed. */
    tiles(id = 0) {
        return this.#list(toNumber(id)).slice();
    }
    /** Whether an object touches a tile with that id, 0 being any. */
    crashWith(object, id = 0) {
        const wanted = toNumber(id);
        const component = asComponent("tileFace.crashWith()", object);
        if (!component || !(wanted >= 0))
            return false;
        const touches = ({ cells }) => cells.crashWith(component, shownKind(wanted)) || (wanted > 0 && cells.crashWith(component, 2 * wanted));
        return inWorld(component, () => this.#layers().some(touches));
    }
    #layers() {
        return this === shownMap ? layers : [];
    }
    #rowsOf(method, n) {
        const rows = this.map[n];
        if (Array.isArray(rows) && rows[0]?.length > 0)
            return rows;
        return refuse(`tileFace.${method}()`, n, `the number of a map that has rows, from 0 to ${this.map.length - 1}`);
    }
    /** 0, with a report, if it has no template. */
    #known(value) {
        const id = toNumber(value) || 0;
        if (id === 0 || isComponent(this.tile[id]))
            return id;
        engine.report(`a map holds the tile id ${describe(value)}, which has no Component in display.tile`);
        return 0;
    }
    #build(n) {
        // The game's own arrays are read first, since reading them may run its code.
        const ids = Array.from(this.map[n], (row) => Array.from(row ?? [], (id) => this.#known(id)));
        const templates = Array.from(this.tile).slice(1);
        const makers = templates.map((like) => isComponent(like) && makerLike(like));
        const tileWidth = (this.tileWidth = toNumber(this.width) / ids[0].length);
        const tileHeight = (this.tileHeight = toNumber(this.height) / ids.length);
        const cells = new engine.TileMap(world(), { tileWidth, tileHeight });
        templates.forEach((like, i) => isComponent(like) && setKinds(cells, i + 1, like));
        cells.addMap(ids.map((row) => row.map(shownKind)));
        const columns = ids.reduce((most, row) => Math.max(most, row.length), 0);
        layers.push({ n, cells, columns, rows: ids.length, tileWidth, tileHeight, makers, tiles: new Map() });
    }
    #edit(method, ...values) {
        if (!areNumbers(`tileFace.${method}()`, values))
            return;
        const [id, tx, ty, n] = values;
        const rows = this.#rowsOf(method, n);
        if (!rows || this.#known(id) !== id)
            return;
        if (!(Number.isInteger(tx) && tx >= 0 && rows[ty] && tx < Math.max(rows[0].length, rows[ty].length)))
            return engine.report(`tileFace.${method}() did nothing: the cell ${tx}, ${ty} is outside the map`);
        rows[ty][tx] = id;
        if (this !== shownMap)
            return this.show(n);
        const like = this.tile[id];
        const maker = isComponent(like) && makerLike(like);
        const stale = [];
        for (const { n: shownN, cells, makers, tiles, columns } of layers) {
            if (shownN !== n)
                continue;
            if (maker) {
                // The template may be newer than the map.
                makers[id - 1] = maker;
                setKinds(cells, id, like);
            }
            cells.add(shownKind(id), tx, ty);
            const tile = tiles.get(ty * columns + tx);
            if (tile)
                stale.push(tile);
            tiles.delete(ty * columns + tx);
        }
        lists.clear();
        for (const tile of stale)
            tile.destroy();
        if (layers.some(({ tiles, columns }) => tiles.has(ty * columns + tx)))
            this.#tilesAt(tx, ty);
    }
    /** Makes objects of all a cell's tiles, since the core would draw an upper one beneath a lower one's object. */
    #tilesAt(tx, ty) {
        const found = [];
        this.#layers().forEach((layer, depth) => {
            const { cells, tileWidth, tileHeight, makers, tiles, columns } = layer;
            const tid = idOf(cells.idAt(tx, ty, 0));
            if (tid === 0)
                return;
            let tile = tiles.get(ty * columns + tx);
            if (!tile) {
                cells.add(2 * tid, tx, ty);
                tile = makers[tid - 1](tileWidth, tileHeight, tx * tileWidth, ty * tileHeight);
                Object.assign(tile, { tx, ty, tid });
                tile.limner.layer = lowestLayer + depth;
                place("add", tile, tileScene, true);
                tiles.set(ty * columns + tx, tile);
            }
            found.push([layer, tile]);
        });
        return found;
    }
    #list(id) {
        if (this !== shownMap)
            return [];
        const list = lists.get(id) ?? [];
        if (lists.has(id))
            return list;
        for (const layer of layers) {
            for (let ty = 0; ty < layer.rows; ++ty) {
                for (let tx = 0; tx < layer.columns && layers.includes(layer); ++tx) {
                    const tid = idOf(layer.cells.idAt(tx, ty, 0));
                    if (tid === 0 || (id !== 0 && tid !== id))
                        continue;
                    for (const [home, tile] of this.#tilesAt(tx, ty))
                        if (home === layer)
                            list.push(tile);
                }
            }
        }
        lists.set(id, list);
        return list;
    }
}
