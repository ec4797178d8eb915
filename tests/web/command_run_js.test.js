// `limner run` on a JavaScript project.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { launch, newPage } from "./support/browser.js";
import { descendants, finish, isAlive, scratchFolder, start, until, write } from "./support/command.js";
import { installPrefix, prefix } from "./support/prefix.js";
import { run } from "./support/process.js";

let browser, outside, project;
before(async () => {
    await installPrefix();
    browser = await launch();
});
after(() => browser.close());
beforeEach(() => (project = path.join((outside = scratchFolder()), `Zoë's "<game>" $x; #[1]`)));
afterEach(() => fs.rmSync(outside, { recursive: true }));

const html = `<!doctype html><link rel="icon" href="data:,"><script src="limner.js"></script>\n<body><script src="game.js"></script>`;
const game = (word) => `"use strict";
const display = new Display();
display.start(64, 64);
display.add(new Component(64, 64, "assets/paint é.png", 0, 0, "image"));
var word = "${word}", ticks = 0;
function update() { ++ticks; }
`;
const paint = (colour) =>
    run(project, "convert", "-size", "64x64", `xc:${colour}`, "-strip", "PNG24:assets/paint é.png");

async function makeGame(files = {}) {
    write(project, { "index.html": html, "game.js": game("first"), "assets/data.txt": "", ...files });
    await paint("#FF8000");
}

/** With no PATH, since it needs no tool. */
async function serveProject(t, flags = [], env = {}) {
    const command = start(t, outside, ["run", project, "--port", "0", ...flags], { env: { PATH: "", ...env } });
    return Object.assign(command, { url: (await command.next(/Playing at (http:\/\/127\.0\.0\.1:\d+\/.*)\n/))[1] });
}

test("a name that nearly matches a file is told which", async (t) => {
    const asks = `for (const name of ["assets/DATA.txt", "assets/a%20b.txt", "assets/a%2520b.txt", "assets/none.txt"])
        fetch(name).then((response) => response.text());`;
    await makeGame({ "game.js": game("first") + asks, "assets/a%20b.txt": "" });
    const page = await newPage(t, browser);
    await page.goto((await serveProject(t)).url);
    await until("two messages", () => page.messages.length >= 2);
    assert.deepEqual(page.messages.sort(), [
        'limner: there is no file "assets/DATA.txt", but there is "assets/data.txt". Write "assets/data.txt"',
        'limner: there is no file "assets/a b.txt", but there is "assets/a%20b.txt". Write "assets/a%2520b.txt"',
    ]);
});

test("players are given assets/ and what the game names, and the rest is listed", async (t) => {
    const given = {
        "assets/deep/any.bin": "",
        "style.css": "a { background: url(b.data) }",
        "b.data": "",
        "js/a b.js": 'fetch("words.csv?v=2"); import("./key.js"); "secrets.json" // see "notes.txt"\n',
        "words.csv": "",
        "js/key.js": "",
    };
    const kept = {
        ".gitignore": "secrets.json",
        "assets/.env": "",
        "secrets.json": "{}",
        "notes.txt": "",
        "key.js": "",
        "art/Héro.PNG": "",
        "admin/index.html": "",
        "server/art.png": "",
        "node_modules/a/a.js": "",
        "out/.limner-export": "",
        "out/assets/a.png": "",
    };
    const tags = `<link rel=stylesheet href=style.css><script src="js/a%20b.js"></script><img src="in.png">`;
    await makeGame({ ...given, ...kept, "index.html": `${html}${tags}<script src="node_modules/a/a.js"></script>` });
    write(outside, { "photo.png": "" });
    const links = {
        "out.png": "../photo.png",
        "assets/env.png": ".env",
        "assets/loop": "..",
        "in.png": "art/Héro.PNG",
    };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(project, name));

    const command = await serveProject(t);
    const isServed = async (name) => (await fetch(command.url + name, { method: "HEAD" })).ok;
    const served = [];
    for (const name of Object.keys({ ...given, ...kept, ...links })) if (await isServed(name)) served.push(name);
    assert.deepEqual(served, [...Object.keys(given), "in.png"]);
    assert.match(command.stderr, /"secrets.json" is not given to players, though "js\/a b.js" names it: git ignores/);
    assert.match(command.stderr, /index.html:2: the script "node_modules\/a\/a.js" is not among.*copy it/);
    assert.match(command.stderr, /Left out: "admin\/index.html", .*"notes.txt", .* move it into assets/);
    const id = fs.readFileSync(path.join(project, ".limner-id"), "utf8").trim();
    assert.ok((await (await fetch(command.url)).text()).includes(`<meta name="limner-id" content="${id}"><link`));

    write(project, { "js/a b.js": "" });
    await until("a file that is no longer named is withdrawn", async () => !(await isServed("words.csv")));

    fs.symlinkSync("../../photo.png", path.join(project, "assets/photo.png"));
    await command.next(/"assets\/photo.png" is a link.*Copy it in instead/);
    assert.ok(!(await isServed("assets/photo.png")));
    assert.equal((await finish(t, project, ["run", "--port", "0"])).status, 1);
});

test("it opens the browser at an address with the game's flags, and leaves nothing behind", async (t) => {
    await makeGame();
    write(outside, { "bin/xdg-open": '#!/bin/sh\nprintf "%s\\n" "$1" > opened', "temporary/.keep": "" });
    fs.chmodSync(path.join(outside, "bin/xdg-open"), 0o755);
    const env = { PATH: path.join(outside, "bin"), DISPLAY: "none", TMPDIR: path.join(outside, "temporary") };
    const command = await serveProject(t, ["--", "--seed", "3", "--spin", "--name=Zoë & co", "--x", "-1"], env);
    assert.equal(new URL(command.url).search, "?seed=3&spin&name=Zo%C3%AB%20%26%20co&x=-1");
    const opened = path.join(outside, "opened");
    await until("it opens", () => fs.existsSync(opened) && fs.readFileSync(opened, "utf8") === `${command.url}\n`);

    const taken = await finish(t, project, ["run", "--port", new URL(command.url).port]);
    assert.match(taken.stderr, /in use/);
    assert.equal(taken.status, 1);

    const all = descendants(command.pid);
    assert.equal(await command.stop("SIGINT"), 0);
    assert.deepEqual([all.filter(isAlive), fs.readdirSync(env.TMPDIR)], [[], [".keep"]]);
});

test("a picture reloads in place, code reloads the page, and a syntax error leaves the game alone", async (t) => {
    await makeGame();
    const [command, page] = await Promise.all([serveProject(t), newPage(t, browser)]);
    await page.goto(command.url);
    const shows = (colour) =>
        until(`the canvas is ${colour}`, async () => {
            await page
                .locator("canvas")
                .first()
                .screenshot({ path: path.join(outside, "x.png") });
            return (await run(outside, "identify", "-format", "%[hex:p{9,9}]", "x.png")).startsWith(colour);
        });
    await shows("FF8000");
    await page.evaluate(() => (window.isSamePage = true));
    await paint("#0080FF");
    await shows("0080FF");
    assert.ok(await page.evaluate(() => window.isSamePage));

    const alert = (text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
    write(project, { "game.js": `${game("second")}let a = <b>;\n` });
    await alert(/^game.js:7: SyntaxError: Unexpected token '<'\s+let a = <b>;/);
    write(project, { "game.js": `${game("second")}with (a) {}\n` });
    await alert(/^game.js:7: SyntaxError: Strict mode/);
    write(project, { "game.js": `${game("second")}if (a) {` });
    await alert(/^game.js:7: SyntaxError: Unexpected end of input/);
    write(project, {
        "index.html": `${html}\r\n<script type="module">\r\nexport )</script>`,
        "game.js": game("second"),
    });
    await alert(/^index.html:4: SyntaxError/);
    await until("the console has it", () => page.messages.some((line) => line.includes("index.html:4: SyntaxError")));
    const ticks = await page.evaluate(() => window.ticks);
    await page.waitForFunction((ticks) => window.word === "first" && window.ticks > ticks, ticks);
    assert.deepEqual(page.crashes, []);

    write(project, {
        "more.js": 'export const more = await "module"; localStorage.runs = Number(localStorage.runs ?? 0) + 1;',
        "index.html": `${html}<script type="module">import { more } from "./more.js"; window.more = more</script>`,
    });
    await page.waitForFunction(() => window.word === "second" && window.more === "module");
    assert.equal(await page.getByRole("alert").count(), 0);
});

test("a page that starts with a syntax error shows it, and plays once it is mended", async (t) => {
    await makeGame({ "game.js": "\n)" });
    const [command, page] = await Promise.all([serveProject(t), newPage(t, browser)]);
    await page.goto(command.url);
    assert.match(await page.getByRole("alert").textContent(), /^game.js:2: SyntaxError/);
    write(project, { "game.js": game("mended") });
    await page.waitForFunction(() => window.word === "mended");
});

test("a Limn page in an old encoding plays on the installed engine, as its export does", async (t) => {
    const latin = (text) => Buffer.from(text, "latin1");
    await makeGame({
        "index.html": latin(`<meta charset="iso-8859-1"><link rel="icon" href="data:,"><title>Été</title>
            <SCRIPT integrity="sha256-${"A".repeat(43)}=" src="lib/epic.js?v=4"></SCRIPT>
            <body><script src="game.js"></script>`),
        "lib/epic.js": 'throw Error("the old engine");',
        "game.js": latin(game("déjà")),
    });
    const [command, page] = await Promise.all([serveProject(t), newPage(t, browser)]);
    await page.goto(command.url);
    await page.waitForFunction(() => window.ticks > 0);
    assert.deepEqual([await page.title(), await page.evaluate(() => window.word), page.crashes], ["Été", "déjà", []]);
    await command.next(/index.html:2: limner.js takes the place of "lib\/epic.js\?v=4"/);
});

test("headless, it runs so many frames in Chromium, prints the console and saves the picture", async (t) => {
    await makeGame({ "game.js": game("").replace("++ticks", 'console.log("tick", ++ticks, location.search)') });
    const flags = ["run", project, "--port", "0", "--", "--headless", "--frames", "3", "--screenshot", "x.png", "--a"];
    const { status, stdout } = await finish(t, outside, flags);
    assert.deepEqual([status, stdout], [0, "tick 1 ?a\ntick 2 ?a\ntick 3 ?a\n"]);
    assert.equal(await run(outside, "identify", "-format", "%wx%h %[hex:p{9,9}]", "x.png"), "64x64 FF8000FF");

    write(project, { "game.js": game("").replace("++ticks", "oops()") });
    const failed = await finish(t, outside, flags);
    assert.match(failed.stderr, /ReferenceError: oops is not defined\n.*game.js:6/);
    const without = await finish(t, outside, flags, { env: { PATH: "" } });
    assert.match(without.stderr, /apt install chromium/);
    assert.deepEqual([failed.status, without.status], [1, 1]);
});

test("headless, it records, and checks a replay", async (t) => {
    const wanderer = (pace) => game("").replace("++ticks", `display.camera.x += ${pace} * Math.random()`);
    await makeGame({ "game.js": wanderer(1) });
    const play = (...flags) => finish(t, outside, ["run", project, "--port", "0", "--", "--headless", ...flags]);
    assert.equal((await play("--record", "é #1.replay", "--frames", "30")).status, 0);
    const alike = await play("--replay", "é #1.replay");
    assert.match(alike.stdout, /replayed (\d+) of \1 ticks, each as it was recorded/);

    write(project, { "game.js": wanderer(2) });
    const [changed, missing] = [await play("--replay", "é #1.replay"), await play("--replay", "none")];
    assert.match(changed.stderr, /it first differs in tick 1 of/);
    assert.match(missing.stderr, /none.*No such file/);
    assert.deepEqual([alike.status, changed.status, missing.status], [0, 1, 1]);
});

test("it serves the limner.js that ships, with the tools on", async (t) => {
    await makeGame();
    const [command, page] = await Promise.all([serveProject(t), newPage(t, browser)]);
    const served = await (await fetch(`${command.url}limner.js`)).text();
    assert.ok(served === fs.readFileSync(path.join(prefix, "share/limner/limner.js"), "utf8"));
    await page.goto(`${command.url}?test`);
    assert.equal(await page.evaluate("Limner.test.ticks(5).then(() => ticks)"), 5);
});

test("a page that names the scripts of an older Limner plays, and is told what to change", async (t) => {
    const tags = '"limner-dev.js"></script><script src="limner-net.js"';
    await makeGame({ "index.html": html.replace('"limner.js"', tags), "limner-net.js": 'throw Error("old");' });
    const { status, stderr } = await finish(t, project, ["run", "--port", "0", "--", "--frames", "3"]);
    assert.match(stderr, /"index.html" names limner-net.js, but limner.js now has multiplayer. Remove that <script>/);
    assert.match(stderr, /limner.js takes the place of "limner-dev.js"/);
    assert.equal(status, 0);
});

test("a game of modules reloads a picture in place, and records and replays headless", async (t) => {
    await makeGame({
        "index.html": '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
        "game.js": `import { Display, Image } from "./limner-engine.mjs";
            const display = new Display({ width: 64, height: 64 });
            const image = new Image("assets/paint é.png");
            const hero = display.spawn(64, 64, image);
            display.run(() => ((hero.x = display.random.range(0, 9)), (window.side = display.imageSize(image).x)));`,
    });
    const play = (...flags) => finish(t, outside, ["run", project, "--port", "0", "--", "--headless", ...flags]);
    assert.equal((await play("--record", "a.replay", "--frames", "30")).status, 0);
    assert.match((await play("--replay", "a.replay")).stdout, /replayed (\d+) of \1 ticks, each as it was recorded/);

    const [command, page] = await Promise.all([serveProject(t), newPage(t, browser)]);
    await page.goto(command.url);
    await page.waitForFunction(() => (window.isSamePage = window.side === 64));
    await run(project, "convert", "-size", "32x32", "xc:red", "PNG24:assets/paint é.png");
    await page.waitForFunction(() => window.side === 32);
    assert.ok(await page.evaluate(() => window.isSamePage));
});
