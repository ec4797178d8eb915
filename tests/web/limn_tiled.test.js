import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { root } from "./support/browser.js";
import { useGames } from "./support/games.js";

const { play, put, picture } = useGames();
const ways = ["http"];

const quarters = '<image source="quarters.png" width="16" height="16"/>';
const tileset = (inside = quarters, side = 8) =>
    `<tileset firstgid="1" tilewidth="${side}" tileheight="${side}">${inside}</tileset>`;
const mapOf = (columns, rows, inside, side = 8) =>
    `<map orientation="orthogonal" width="${columns}" height="${rows}" tilewidth="${side}" tileheight="${side}">${inside}</map>`;
const layer = (columns, rows, data, more = "") => `<layer ${more} width="${columns}" height="${rows}">${data}</layer>`;
const csv = (ids) => `<data encoding="csv">${ids}</data>`;

const ids = Array.from({ length: 64 }, (_, i) => (i % 4) + 1);
const raw = Buffer.from(Uint32Array.from(ids).buffer);
const packed = {
    "": raw.toString("base64"),
    zlib: zlib.deflateSync(raw).toString("base64"),
    gzip: zlib.gzipSync(raw).toString("base64"),
    zstd: "KLUv/QRYvQAAgAEAAAACAAAAAwAAAAQAAAABANpDzSXM87qr", // from the zstd command
};
const jsonSet = { firstgid: 1, tilewidth: 8, tileheight: 8, image: "quarters.png" };
const jsonMap = (own, tilesets = [jsonSet]) => {
    const size = { width: 8, height: 8 };
    const layers = [{ type: "tilelayer", ...size, ...own }];
    return JSON.stringify({ orientation: "orthogonal", ...size, tilewidth: 8, tileheight: 8, tilesets, layers });
};
const xmlMap = (data) => mapOf(8, 8, tileset() + layer(8, 8, data));

const spellings = {
    "csv.tmx": xmlMap(csv(ids)),
    "tiles.tmx": xmlMap(`<data>${ids.map((id) => `<tile gid="${id}"/>`).join("")}</data>`),
    "windows.tmx": `\ufeff<?xml version="1.0" encoding="UTF-8"?>\r\n${xmlMap(csv(ids.join(",\r\n")))}\r\n`,
    "list.tmj": `\ufeff${jsonMap({ data: ids })}\r\n`,
    "mes cartes/été.tmj": jsonMap({ data: ids }, [{ firstgid: 1, source: "../sets/à b.tsx" }]),
    "odd.tmj": jsonMap({ data: ids }, [{ firstgid: 1, source: "sets/100% sure.tsx" }]),
};
for (const [compression, data] of Object.entries(packed)) {
    spellings[`b${compression}.tmx`] = xmlMap(
        `<data encoding="base64" compression="${compression}">\n${data}\n</data>`,
    );
    spellings[`b${compression}.tmj`] = jsonMap({ encoding: "base64", compression, data });
}
for (const name in spellings) put(name, spellings[name]);
put("sets/à b.tsx", tileset('<image source="art/qué 2.png"/>'));
put("sets/100% sure.tsx", tileset('<image source="art/50%.png"/>'));
for (const name of ["qué 2.png", "50%.png"]) picture(`sets/art/${name}`, "quarters.png");

play(
    "a map reads the same in every encoding, as zlib, gzip and zstd, with a BOM, CRLF, spaces, accents and relative paths",
    async (t, names) => {
        t.start(64, 64);
        for (const name of [...names, new URL("mes cartes/été.tmj", location).href]) {
            const map = await Limner.loadMap(name);
            t.same([name, map], [name, { error: "", width: 64, height: 64, tileWidth: 8, tileHeight: 8 }]);
            t.step();
            (await t.look()).row(36, 60, 8, "red", "lime", "blue", "yellow");
            map.destroy();
        }
        t.step();
        t.same((await t.look()).count("white"), 64 * 64);
    },
    { ways, data: Object.keys(spellings) },
);

const flipped = Array.from({ length: 8 }, (_, flags) => flags * 2 ** 29 + 1);
play(
    "all eight flips and turns show as in Tiled, with files given inline where a page cannot fetch",
    async (t, files) => {
        t.start(128, 16);
        await Limner.loadMap("maps/flips.tmx", files);
        for (Limner.renderer of ["canvas", "cpu"]) {
            t.step();
            const seen = await t.look();
            // The diagonal flip is the lowest flag, then the vertical, then the horizontal.
            seen.row(4, 4, 16, "red", "red", "blue", "lime", "lime", "blue", "yellow", "yellow");
            seen.row(12, 4, 16, "lime", "blue", "yellow", "yellow", "red", "red", "blue", "lime");
        }
    },
    {
        data: {
            "maps/flips.tmx": mapOf(8, 1, `<tileset firstgid="1" source="one.tsx"/>${layer(8, 1, csv(flipped))}`, 16),
            "maps/one.tsx": tileset('<image source="art.png"/>', 16),
            "maps/art.png": "quarters.png",
        },
    },
);

play(
    "green tiles with magenta neighbours in their sheet are only green, at any zoom and pan",
    async (t, files) => {
        t.start(60, 40);
        await Limner.loadMap("green.tmx", files);
        for (Limner.renderer of ["canvas", "cpu"]) {
            for (const zoom of [0.3, 1.37]) {
                Object.assign(display.camera, { x: 7 * zoom, y: 3 + zoom }).setZoom(zoom);
                t.step();
                t.same([zoom, (await t.look()).count("lime", 2)], [zoom, 60 * 40]);
            }
        }
    },
    {
        ways: ["file", "http"],
        data: {
            "green.tmx": mapOf(
                16,
                16,
                tileset('<image source="island.png"/>', 16) + layer(16, 16, csv(Array(256).fill(5))),
                16,
            ),
        },
    },
);

put(
    "looks.tmx",
    mapOf(
        4,
        1,
        tileset('<image source="quarters.png" trans="00ff00"/>') +
            layer(4, 1, csv([1, 2, 0, 0])) +
            layer(4, 1, csv([0, 0, 4, 0]), 'tintcolor="#0080ff"') +
            layer(4, 1, csv([0, 0, 0, 3]), 'opacity="0.5"'),
    ),
);
play(
    "a colour key, a tint and an opacity show",
    async (t) => {
        t.start(32, 8);
        await Limner.loadMap("looks.tmx");
        t.step();
        (await t.look()).row(4, 4, 8, "red", "white", "green", "rgba(0, 0, 255, 0.5)");
    },
    { ways },
);

const property = (name, value, type = "string") =>
    `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;
put(
    "sets/coin.tx",
    `<template><tileset firstgid="1" source="à b.tsx"/><object type="coin" gid="4" width="8" height="8">${property("worth", 5, "int")}</object></template>`,
);
put(
    "level.tmx",
    mapOf(
        4,
        4,
        `${property("__proto__", "Café")}${tileset()}
        ${layer(4, 4, property("solid", true, "bool") + csv([...Array(12).fill(0), 1, 1, 2, 2]), 'name="Ground"')}
        <objectgroup name="Things">
            <object id="1" name="start" x="3" y="4" width="5" height="6"/>
            <object id="2" template="sets/coin.tx" x="16" y="8"/>
        </objectgroup>`,
    ),
);
play(
    "a map gives its layers, objects, templates and properties, is solid, and may be edited",
    async (t) => {
        t.start(32, 32);
        const map = await Limner.loadMap("level.tmx");
        t.same(Object.entries(map.properties), [["__proto__", "Café"]]);
        t.same(map.layers, [{ name: "Ground", properties: { solid: true } }, { name: "Things" }]);
        t.same([map.object("start"), map.objects().length], [{ id: 1, x: 3, y: 4, width: 5, height: 6, angle: 0 }, 2]);
        t.same(map.objects("coin"), [{ id: 2, type: "coin", x: 16, y: 0, properties: { worth: 5 } }]);
        t.same([map.cellAt(17, 25), map.idAt(2, 3), map.idAt(0, 3, "Ground")], [{ tx: 2, ty: 3 }, 2, 1]);

        const hero = Object.assign(t.added(new Component(4, 4, "teal", 2, 0)), { speedY: 2 });
        hero.limner.collide = "slide";
        t.step(20);
        t.same([hero.y, map.crashWith(hero), map.crashWith(hero, 2)], [20, true, false]);
        t.same((await t.look()).box("yellow"), [16, 0, 8, 8]);

        map.hideObject(map.object(2));
        map.remove(3, 3);
        map.add(3, 2, 3, "Ground");
        map.setSolid(3, "oneWay");
        t.step();
        const seen = await t.look();
        seen.row(4, 28, 8, "red", "red", "blue", "white");
        t.same(seen.box("yellow"), null);
        map.showLayer("Ground", false);
        hero.speedY = 2;
        t.step(20);
        t.same([hero.y, (await t.look()).count("white")], [60, 32 * 32]);
        map.add(1, 0, 0, "Sky");
        t.reported('"Sky"');
    },
    { ways },
);

const failures = {
    "absent.tmx": [undefined, "404"],
    "cut.tmx": [xmlMap(csv(ids)).slice(0, 150), "XML"],
    "cut.tmj": [jsonMap({ data: ids }).slice(0, 50), "JSON"],
    "empty.tmx": ["", "empty.tmx"],
    "short.tmx": [xmlMap(csv([1, 2])), "short.tmx"],
    "damaged.tmx": [xmlMap(`<data encoding="base64" compression="zlib">${packed.zlib.slice(0, 12)}</data>`), "damaged"],
    "bomb.tmj": [
        jsonMap({
            encoding: "base64",
            compression: "zlib",
            data: zlib.deflateSync(Buffer.alloc(1e7)).toString("base64"),
        }),
        "bomb.tmj",
    ],
    "zstd.tmj": [jsonMap({ encoding: "base64", compression: "zstd", data: "KLUv/QRo" }), "damaged"],
    "noset.tmj": [jsonMap({ data: ids }, [{ firstgid: 1, source: "gone.tsx" }]), "gone.tsx"],
};
for (const [name, [text]] of Object.entries(failures)) if (text !== undefined) put(name, text);
put("noimage.tmj", jsonMap({ data: ids }, [{ ...jsonSet, image: "gone.png", imagewidth: 16, imageheight: 16 }]));
play(
    "a map that fails gives one message with its name and cause, and an empty map",
    async (t, failures) => {
        t.start(64, 64);
        const names = Object.keys(failures);
        const maps = await Promise.all(names.map((name) => Limner.loadMap(name)));
        maps.forEach((map, i) => {
            t.ok(map.error.includes(names[i]) && map.error.includes(failures[names[i]][1]), map.error);
            t.same([map.width, map.objects(), map.idAt(0, 0), map.crashWith(Mouse)], [0, [], 0, false]);
        });
        t.reported(...maps.map(({ error }) => error));

        t.same((await Limner.loadMap("noimage.tmj")).error, "");
        t.step();
        t.reported("gone.png");
        t.same((await t.look()).count("red"), 64 * 64);
    },
    { ways, data: failures },
);

play(
    "a page on disk is told why it cannot fetch a map",
    async ({ reported }) => {
        await Limner.loadMap("csv.tmx");
        reported("opened from disk");
    },
    { ways: ["file"] },
);

const examples = path.join(root, "../shared/tiled");
const hasExamples = fs.existsSync(examples);
if (hasExamples)
    for (const name of fs.readdirSync(examples, { recursive: true }))
        if (/\.\w+$/.test(name)) put(`tiled/${name}`, fs.readFileSync(path.join(examples, name)));
play(
    "Tiled's own example maps load quietly, and look the same by Canvas 2D and by the cpu renderer",
    async (t) => {
        t.start(320, 200);
        for (const name of ["orthogonal-outside.tmx", "forest/forest.tmx", "sticker-knight/map/sandbox.tmx"]) {
            const map = await Limner.loadMap(`tiled/${name}`);
            Object.assign(display.camera, { x: (map.width - 320) >> 1, y: (map.height - 200) >> 1 });
            t.step();
            await t.loaded();
            const pictures = [];
            for (Limner.renderer of ["canvas", "cpu"]) (t.step(), pictures.push(await t.look()));
            const [a, b] = pictures.map(({ data }) => data);
            const gap = a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
            t.ok(gap < 1 && pictures[0].count("white") < 320 * 200 * 0.7, `${name} is off by ${gap}`);
            map.destroy();
        }
    },
    { ways, skip: !hasExamples && "../shared/tiled is not there" },
);
