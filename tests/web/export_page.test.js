// `limner export --web` of pages written in JavaScript, as people really write and save them.
/* global Display, Component, Limner, Sound */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertQuiet, serve } from "./support/browser.js";
import * as exporting from "./support/export.js";
import { prefix } from "./support/prefix.js";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";

const { assertRefused, awkward, awkwardName, fixture, mustExport, tryExport } = exporting;
const makeProject = exporting.useProjects();
const { open, bothWays } = exporting.useExportedPages();
const engine = '<script src="limner.js"></script>';
const tile = fixture("games/assets/sets/quarts@2x 100%.png");
const tone = fixture("games/assets/tone.wav");
const font = fs.readFileSync((await run("/", "fc-match", "--format=%{file}", "DejaVu Sans Mono")).trim());

/** Gives the export's folder, and what the command has reported. */
function exported(files, ...flags) {
    const project = makeProject(files);
    return { out: path.join(project, "out"), ...mustExport(project, "--web", "out", ...flags) };
}

/** `game` runs in the exported page, and must give `expected` both ways. */
function assertGives(t, { out }, game, expected, data) {
    return bothWays(t, out, async (page) => {
        assert.deepEqual(await page.evaluate(game, data), expected);
        assertQuiet(page);
    });
}

test("preload() and the loading calls find their files in an export", async (t) => {
    const result = exported({
        "index.html": `${engine}<script src="game.js"></script>`,
        "game.js": `const display = new Limner.Display();
            var loaded = display.preload(["a.wav", "fonts/a.fnt", "fonts/a.ttf", "a.json"]).then(async () => [
                await display.loadJson("a.json"), await display.loadText("a #1.txt"),
                [...(await display.loadBytes("a.bin"))], (await display.loadFont("fonts/a.fnt")).size])`,
        "fonts/a.fnt": `info size=8\ncommon lineHeight=8 base=8\npage id=0 file="page.png"
            char id=65 x=0 y=0 width=1 height=1 xadvance=1`,
        "fonts/page.png": tile,
        "fonts/a.ttf": font,
        "a.wav": tone,
        "a.json": "[1]",
        "a #1.txt": "words",
        "a.bin": Buffer.of(0, 255),
    });
    await assertGives(t, result, "loaded", [[1], "words", [0, 255], 8]);
});

test("a sloppy page keeps its meaning, and its scripts their order", async (t) => {
    const result = exported({
        "index.html": `\ufeff<!-- <script src="gone.js"></script> -->
            <TITLE>é </script> "a" &amp; <!-- b</TITLE>
            <SCRIPT>var order = ["first"], text = "<script src='gone.js'><\\/script>"</SCRIPT>
            <script defer src = 'js\\late.js'></script>
            <SCRIPT SRC=https://cdn.example.com/asset/Epic.js?v=4 integrity="sha256-AAAA" crossorigin></SCRIPT >
            <script title="a > b" src=" ./js/my%20game.js?v=2&amp;w#x " onload="order.push('loaded')">ignored()</script>
            <noscript><img src="gone.png"></noscript><textarea><img src="gone.png"></textarea>
            <script>order.push(typeof Display, shared)</script>
            <script src="/js/épée.js"></script><p>The end`.replaceAll("\n", "\r\n"),
        "js/late.js": "order.push('deferred', document.querySelector('p').textContent)",
        "js/my game.js": `\ufeff"use strict"; const shared = String.raw\`${awkward}\`;\r\n<!-- a comment\r\n// unended`,
        "js/épée.js": "order.push(document.currentScript.src.split('/').pop(), /js\\/%C3%A9p.*:1/.test(Error().stack))",
    });
    assert.match(result.stderr, /^limner: index.html:5: limner.js takes the place of "https:[^\n]*\n$/);
    const order = ["first", "loaded", "function", awkward, "%C3%A9p%C3%A9e.js", true, "deferred", "The end"];
    await assertGives(
        t,
        result,
        () => [
            window.order,
            window.text,
            document.title,
            document.compatMode,
            document.querySelector("textarea").value,
        ],
        [order, "<script src='gone.js'></script>", 'é </script> "a" & <!-- b', "BackCompat", '<img src="gone.png">'],
    );
});

test("pages and scripts in other encodings read as they were written", async (t) => {
    const html = `<!doctype html><title>été</title>${engine}<script src="é.js"></script>`;
    const script = "var word = 'déjà'";
    const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
    const latin1 = (text) => Buffer.from(text, "latin1");
    const cyrillic = latin1(
        html.replace("<title>été", '<META CHARSET="windows-1251"><title>\xe4\xe0').replace("é.js", "%C3%A9.js"),
    );
    for (const [page, code, title, word] of [
        [utf16(html), utf16(script), "été", "déjà"],
        [latin1(html), latin1(script), "été", "déjà"],
        [cyrillic, latin1("var word = '\xe4\xe0'"), "да", "да"],
    ]) {
        const { out } = exported({ "index.html": page, "é.js": code });
        const tab = await open(t, pathToFileURL(path.join(out, "index.html")).href);
        assert.deepEqual(await tab.evaluate(() => [document.title, window.word, document.compatMode]), [
            title,
            word,
            "CSS1Compat",
        ]);
    }
});

test("styles, images, media and fonts that the HTML names come from inside", async (t) => {
    const result = exported({
        "index.html": `<!doctype html><head><link rel=icon href=a.png><LINK REL=StyleSheet HREF="css/a.css?1">
            <style>@import 'css/c.css'; #b { background: URL( a.png ) } #b::after { content: "url(a.png)" }</style>
            </head><body style="background: url(&quot;a.png&quot;)">
            <p id=a>A</p><p id=b></p><p id=c style="background: url('a.png')">C</p>
            <img src="a.png" src="other.png"><img srcset="a.png 2x,a.png 3x">
            <picture><source srcset="a.png"><img src="a.png?b"></picture><template><img src="a.png"></template>
            <svg><image xlink:href="a.png" /><rect /></svg><audio preload=auto><source src="tone.wav"></audio>
            ${engine}<script>var early = getComputedStyle(a).color; onload = () => (early += document.images[0].width)</script>`,
        "css/a.css": `@import url(b.css); /* url(") */ #a { color: red; background: url(../assets/b\\ \\(\\e9\\).png) }`,
        "css/b.css":
            '@import "a.css"; @font-face { font-family: Mine; src: url("../mine.ttf?#old") } p { font-family: Mine }',
        "css/c.css": "#c { color: blue }",
        "a.png": tile,
        "assets/b (é).png": tile,
        "tone.wav": tone,
        "mine.ttf": font,
    });
    assert.equal(result.stderr, "");
    const game = async () => {
        const style = (selector, part) => getComputedStyle(document.querySelector(selector), part);
        const size = async (selector) =>
            (await (await fetch(style(selector).backgroundImage.slice(5, -2))).blob()).size;
        document.body.append(document.importNode(document.querySelector("template").content, true));
        await Promise.all(Array.from(document.images, (image) => image.decode()));
        const audio = document.querySelector("audio");
        if (!audio.duration) await new Promise((resolve) => (audio.onloadedmetadata = resolve));
        return [
            window.early,
            Array.from(document.images, (image) => image.naturalWidth),
            await Promise.all(["#a", "#b", "#c", "body"].map(size)),
            [style("#c").color, style("#b", "::after").content, (await document.fonts.load("9px Mine")).length],
            [document.querySelector("image").href.baseVal.slice(0, 5), document.querySelector("svg").children.length],
        ];
    };
    await assertGives(t, result, game, [
        "rgb(255, 0, 0)8",
        [8, 4, 8, 8],
        Array(4).fill(tile.length),
        ["rgb(0, 0, 255)", '"url(a.png)"', 1],
        ["blob:", 2],
    ]);
});

test("files that a script names as it runs come from inside", async (t) => {
    const result = exported({
        "index.html": `<!doctype html><body>${engine}`,
        [`assets/${awkwardName}.txt`]: awkward,
        "assets/empty": "",
        "assets/é 1.png": tile,
        "assets/tone.wav": tone,
        "assets/mine.ttf": font,
        "assets/more.js": "self.more = 'more'; if (!self.document) postMessage(more)",
    });
    const game = async (name) => {
        const event = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
        const widthOf = async (image) => (await event(image, "load"), image.naturalWidth);
        const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
        const [text, picture] = [`assets/${encodeURIComponent(name)}.txt`, "assets/é 1.png"];
        const seen = [];

        for (const address of [
            text,
            `/${text}?v=1`,
            new URL(text, document.baseURI),
            new Request(text),
            "assets/empty",
        ])
            seen.push(await (await fetch(address)).text());
        const request = new XMLHttpRequest();
        request.open("GET", text, false);
        request.send();
        seen.push(request.responseText);

        const image = Object.assign(new Image(), { src: picture });
        seen.push(await widthOf(image), image.src === new URL(picture, location.href).href);
        const other = make("img");
        other.setAttribute("SRC", picture);
        seen.push(await widthOf(other), await widthOf(make("p", { innerHTML: `<img src="${picture}">` }).firstChild));
        document.body.insertAdjacentHTML("afterbegin", `<img src="${picture}">`);
        seen.push(await widthOf(document.images[0]));
        document.body.style.backgroundImage = `url("${picture}")`;

        await event(new Audio("assets/tone.wav"), "canplaythrough");
        seen.push((await new FontFace("Mine", "url(assets/mine.ttf)").load()).status);
        await event(document.body.appendChild(make("script", { src: "assets/more.js" })), "load");
        seen.push(window.more, (await event(new Worker("assets/more.js"), "message")).data);
        return [...seen, document.body.style.backgroundImage.slice(0, 10), new Audio() instanceof Audio];
    };
    const expected = [
        ...Array(4).fill(awkward),
        "",
        awkward,
        8,
        true,
        8,
        8,
        8,
        "loaded",
        "more",
        "more",
        'url("blob:',
        true,
    ];
    await assertGives(t, result, game, expected, awkwardName);
});

test("the engine finds a map, its tileset, images and sounds, and may read their pixels", async (t) => {
    const result = exported({
        "index.html": `<body><script src="lib/epic.js"></script><script>["maps/été.tmj", "a.png", "tone.wav"]</script>`,
        "lib/epic.js": "throw Error('this is not Limner')",
        "maps/été.tmj": fixture("games/assets/mes cartes/été.tmj"),
        "sets/a.tsx": fixture("games/assets/sets/a.tsx"),
        "sets/quarts@2x 100%.png": tile,
        "a.png": tile,
        "tone.wav": tone,
    });
    assert.doesNotMatch(result.stdout, /epic/);
    const game = async () => {
        const display = new Display();
        display.start(64, 32);
        const map = await Limner.loadMap("maps/été.tmj");
        display.add(new Component(8, 8, "a.png", 0, 16, "image"));
        const sound = new Sound("tone.wav");
        const pixels = (y) => `${display.canvas.getContext("2d").getImageData(0, y, 8, 8).data}`;
        while (!sound.loaded || pixels(0) !== pixels(16) || pixels(0) === pixels(8))
            await new Promise(requestAnimationFrame);
        return [map.error ?? "", map.width];
    };
    await assertGives(t, result, game, ["", 64]);
});

test("it plays in another site's sandboxed frame", async (t) => {
    const { out } = exported({ "index.html": `<img src="a.png">${engine}`, "a.png": tile });
    fs.writeFileSync(path.join(out, "site.html"), '<iframe sandbox="allow-scripts" src="index.html"></iframe>');
    const server = await serve(out);
    t.after(() => server.close());
    const frame = (await open(t, `${server.url}site.html`)).frames()[1];
    assert.deepEqual(await frame.evaluate(() => [document.images[0].naturalWidth, typeof Display]), [8, "function"]);
});

test("modules are bundled, in their order, with an import map and their own addresses", async (t) => {
    const files = {
        "index.html": `<script type="importmap">{ "imports": { "limner": "./limner.mjs", "lib/": "./js/lib/" } }</script>
            <link rel="modulepreload" href="js/main.js"><script type="module" src="js/main.js"></script>
            <script type="module">import { seen } from "lib/seen.js"; seen.push("inline"); window.seen = seen</script>`,
        "js/main.js": `import { Display } from "limner"; import { seen } from "./lib/seen.js";
            seen.push(typeof Display, (await import("./later.js")).word);`,
        "js/later.js": `export const word = ${JSON.stringify(awkward)};`,
        "js/lib/seen.js": 'export const seen = [await (await fetch(new URL("word.txt", import.meta.url))).text()];',
        "js/lib/word.txt": "beside",
    };
    await bothWays(t, exported(files).out, async (page) => {
        await page.waitForFunction(() => window.seen);
        assert.deepEqual(await page.evaluate(() => window.seen), ["beside", "function", awkward, "inline"]);
    });
    const { stderr } = tryExport(makeProject(files), ["--web", "out"], { PATH: "/nowhere" });
    assert.match(stderr, /need esbuild.*apt install esbuild/);
    assertRefused(makeProject({ ...files, "js/later.js": 'import "./gone.js"' }), ["--web", "out"], /gone\.js/);
});

test("a page that names the scripts of an older Limner is told what to change", async (t) => {
    const tags = '<script src="limner-dev.js"></script><script src="limner-net.js"></script>';
    const { out, stderr } = exported({ "index.html": `${tags}<script>document.title = typeof Limner.join</script>` });
    assert.match(stderr, /"index.html" names limner-net.js, but limner.js now has multiplayer. Remove that <script>/);
    await bothWays(t, out, async (page) => assert.deepEqual([await page.title(), page.crashes], ["function", []]));

    for (const [name, step] of Object.entries({ net: /call Limner.join\(\)/, dev: /limner.mjs now has the tools/ })) {
        const page = `<script type="importmap">{ "imports": { "limner/${name}": "./limner-${name}.mjs" } }</script>
            <script type="module">import "limner/${name}"</script>`;
        assertRefused(makeProject({ "index.html": page }), ["--web", "out"], step);
    }
});

test("what a game of the engine's API loads is found outside assets/, and is inside the page", async (t) => {
    const frames = [0, 4].map((x) => ({ frame: { x, y: 0, w: 4, h: 8 }, duration: 100 }));
    const { out, stdout } = exported({
        "index.html": `${engine}<script src="game.js"></script>`,
        "game.js": `const { Display, Font, Image, Sprite } = Limner;
            const display = new Display({ width: 64, height: 64 });
            const sounds = new Limner.SoundManager();
            const sizeOf = async (path) => display.imageSize(await display.loadImage(path)).x;
            const fonts = ["bold 20px fonts/My Title.ttf, serif", \`\${2 * 10}px 'fonts/b.ttf'\`, new Font(20, "fonts/c.ttf")];
            display.spawn(8, 8, new Image("art/a.png"));
            display.spawn(new Sprite("art/b é.png", 4, 8, 2, 1));
            display.run(() => fonts.forEach((font) => display.canvas.drawText("i", 0, 0, "red", { font })));
            var loaded = Promise.all([
                sizeOf("art/c.png"),
                display.loadMap("maps/one.tmx").then((map) => map.bounds.width),
                display.loadSheet("art/hero.json").then((sheet) => sheet.count),
                sounds.preload([{ name: "tone", path: "sounds/tone.wav" }]).then(() => "heard"),
            ]);`,
        ...Object.fromEntries(["a", "b é", "c", "hero", "tiles"].map((name) => [`art/${name}.png`, tile])),
        ...Object.fromEntries(["My Title", "b", "c", "unused"].map((name) => [`fonts/${name}.ttf`, font])),
        "art/hero.json": JSON.stringify({ frames, meta: { image: "hero.png" } }),
        "maps/one.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="set.tsx"/>
            <layer name="a" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`,
        "maps/set.tsx": `<tileset name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1">
            <image source="../art/tiles.png" width="8" height="8"/></tileset>`,
        "sounds/tone.wav": tone,
    });
    assert.match(stdout, /^Left out: "fonts\/unused.ttf"\./m);
    await bothWays(t, out, async (page) => {
        assert.deepEqual(await page.evaluate("loaded"), [8, 16, 2, "heard"]);
        await page.waitForFunction(() => document.fonts.size === 3);
        assert.equal(await page.locator("meta[name=limner-tools]").count(), 0);
        assertQuiet(page);
    });
});

test("what cannot be inside the page is refused or reported, with its line", () => {
    for (const [html, reason] of [
        ['<script src="gone.js"></script>', /index.html:2: the script "gone.js" is not among/],
        ['<script src="../game.js"></script>', /index.html:2: the script "..\/game.js" is not among/],
        ['<script src="game.js"/>', /index.html:2: this <script> has no <\/script>/],
        ['<base href="https://example.com/">', /index.html:2: a <base href>/],
        ['<meta http-equiv="Content-Security-Policy" content="default-src \'self\'">', /index.html:2: a Content-Sec/],
    ])
        assertRefused(makeProject({ "index.html": `${engine}\n${html}`, "game.js": "" }), ["--web", "out"], reason);

    const { stderr } = exported({
        "index.html": `<script src="//example.com/a.js"></script><link rel="canonical" href="https://example.com/me">
            <link rel=stylesheet href=a.css><img src="gone.png"><a href="help.html">`,
        "a.css": '@import "https://example.com/font.css";',
        "help.html": "",
    });
    const notes = [/:1: players will fetch "\/\/example/, /:2: "gone.png" is not among/, /cannot lead to "help.html"/];
    notes.push(/has no <script src="limner.js">/, /a.css: players will fetch "https:/, /^$/);
    stderr.split("\n").forEach((line, index) => assert.match(line, notes[index]));
});

test("a multiplayer page joins the server that serves it, or the one that it was exported for", async (t) => {
    const files = { "index.html": `<body>${engine}<script>var join = () => Limner.join({ room: "a" })</script>` };
    const { out, stdout } = exported(files);
    assert.match(stdout, /limner-server --host 0\.0\.0\.0 --serve out\n/);
    const server = await startServer(["--serve", out], path.join(prefix, "bin/limner-server"));
    t.after(() => server.close());
    const named = exported(files, "--server", server.socketUrl).out;

    const pages = [await open(t, server.url), await open(t, pathToFileURL(path.join(named, "index.html")).href)];
    for (const page of pages) await page.evaluate(() => void (new Display().start(), (window.room = window.join())));
    for (const page of pages) await page.waitForFunction(() => window.room.players.length === 2);
    assert.equal(
        await pages[0].evaluate(async () => (await fetch("healthz")).status),
        200,
        "it may still ask its server",
    );
});
