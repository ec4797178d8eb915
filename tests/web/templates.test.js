// Every template in both languages, as a new user meets it: `limner new`, `run` and `export`, outside the checkout and
// in a folder whose name has spaces and accents. LIMNER_PREFIX names another installed Limner to try, such as /usr.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Picture, channels, useBrowser } from "./games/player.js";
import { assertQuiet } from "./support/browser.js";
import { installPrefix, limner } from "./support/prefix.js";
import { startServer } from "./support/server.js";

/** A colour that only the player's own picture has. */
const heroColors = { blank: "#35d6e8", platformer: "#35d6e8", shooter: "#1c4bb0", multiplayer: "#b968e8" };
/** Alone in a page, the JavaScript player is player 2, after the bug. */
const soloColor = "#4eb3fb";
/** Those of the slimes of players 1 to 4. Offline, a player has the one above. */
const slimeColors = ["#fb4e5c", "#4eb3fb", "#fbd84e", "#fb8cd6"];
const menuButtonColor = "#303852";

const home = fs.mkdtempSync(path.join(os.tmpdir(), "limner templates "));
const env = { ...process.env, XDG_DATA_HOME: path.join(home, "data"), SDL_AUDIODRIVER: "dummy" };
const execute = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd, env });
const { visit } = useBrowser();
before(installPrefix);
after(() => fs.rmSync(home, { recursive: true }));

/** How far across the picture the middle of what has that colour is, or NaN if there is next to none. */
function across(picture, color) {
    const wanted = channels(color);
    const places = picture.places((...levels) => levels.every((level, n) => Math.abs(level - wanted[n]) < 3));
    return places.length < 4 ? NaN : places.map(([x]) => x).sort((a, b) => a - b)[places.length >> 1];
}

/** Opens a page whose frames come only when asked for, so that a slow machine plays the same game as a fast one. */
async function open(t, url, prepare, options = {}) {
    const page = await visit(t, url, {
        viewport: { width: 400, height: 300 },
        ...options,
        async prepare(page) {
            // The browser's own errors too, such as of a file that is missing.
            page.on("console", (message) => message.type() === "error" && page.crashes.push(message.text()));
            await prepare?.(page);
        },
    });
    page.look = async () => (await page.showFrames(4), page.picture());
    return page;
}

/** Gives what `attempt` does, once that is truthy. */
async function until(what, attempt) {
    for (const deadline = Date.now() + 120_000; Date.now() < deadline;) {
        const result = await attempt();
        if (result) return result;
    }
    assert.fail(`it never came about that ${what}`);
}

async function hold(page, key, frames) {
    await page.keyboard.down(key);
    await page.showFrames(frames);
    await page.keyboard.up(key);
}

async function placeOfHero(page, template) {
    const picture = await page.look();
    return across(picture, heroColors[template]) || (template === "multiplayer" && across(picture, soloColor));
}

async function assertPlays(page, template) {
    const place = () => placeOfHero(page, template);
    const start = await until("the hero shows", place);
    if (template === "shooter") await hold(page, "Space", 2);
    await hold(page, "ArrowRight", 20);
    const end = await until("the hero shows again", place);
    assert.ok(end > start + 25, `Right took the hero from ${start} to ${end}`);
    assertQuiet(page);
}

/** Escape brings a menu, under which Right does nothing. Escape again shows the hero where it was. */
async function assertPauses(page, template) {
    const place = () => placeOfHero(page, template);
    await page.showFrames(10); // the platformer's hero slides to a stop
    const before = await place();
    await hold(page, "Escape", 8);
    assert.ok(across(await page.look(), menuButtonColor) > 0, "the menu shows");
    await hold(page, "ArrowRight", 20);
    await hold(page, "Escape", 1);
    assert.ok(Math.abs((await place()) - before) < 6);
    await assertPlays(page, template);
}

/** The same on a phone, by the on-screen controls in the canvas's lower corners. */
async function assertPlaysByTouch(t, url, template) {
    const page = await open(t, url, undefined, {
        hasTouch: true,
        isMobile: true,
        viewport: { width: 400, height: 640 },
    });
    const place = () => placeOfHero(page, template);
    const start = await until("the hero shows", place);
    const session = await page.context().newCDPSession(page);
    // The canvas fills the page, and the game's picture is in its middle.
    const { x, y, width, height } = await page.locator("canvas").boundingBox();
    const bottom = y + (height + width * (template === "shooter" ? 3 / 4 : 9 / 16)) / 2;
    async function press(right, frames) {
        const touchPoints = [{ x: x + right, y: bottom - 40 }];
        await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
        await page.showFrames(frames);
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    if (template === "shooter") await press(width - 35, 2);
    await press(80, 20);
    const end = await until("the hero shows again", place);
    assert.ok(end > start + 25, `the stick took the hero from ${start} to ${end}`);
    assertQuiet(page);
}

function assertShowsHero(file, colors) {
    const picture = Picture.fromPng(fs.readFileSync(file));
    assert.ok(
        colors.some((color) => across(picture, color) > 0),
        `${path.basename(file)} shows no hero`,
    );
}

/** "Connecting..." is orange too, but short. */
function assertSaysOffline(page) {
    const isOrange = (red, green, blue) => red > 170 && green > 110 && green < 0.8 * red && blue < 30;
    return until("it says that it is offline", async () => {
        await page.showFrames(4);
        return (await page.picture({ clip: { x: 90, y: 232, width: 60, height: 28 } })).count(isOrange) > 10;
    });
}

async function assertPlaysAlone(page) {
    await assertSaysOffline(page);
    const slimes = async () => {
        const picture = await page.look();
        return [heroColors.multiplayer, ...slimeColors].map((color) => across(picture, color)).filter(Boolean);
    };
    const [start] = await until("one slime is left", async () => {
        const places = await slimes();
        return places.length === 1 && places;
    });
    await hold(page, "ArrowRight", 20);
    await until("it has walked", async () => (await slimes())[0] > start + 25);
}

/** Each player walks to a place of its own, where both must then see it. */
async function assertMeet(pages) {
    const slimes = async (page) => {
        const picture = await page.look();
        return slimeColors.map((color) => across(picture, color));
    };
    const walkers = [];
    for (const [n, page] of pages.entries()) {
        await until(`player ${n + 1} is online`, async () => (await slimes(page)).some(Boolean));
        await until(`player ${n + 1} has walked`, async () => {
            await hold(page, "ArrowRight", 10);
            const color = (await slimes(page)).findIndex((x, color) => x > [160, 90][n] && !walkers.includes(color));
            return color >= 0 && walkers.push(color);
        });
    }
    await until("each sees both where the other does", async () => {
        const [first, second] = await Promise.all(pages.map(slimes));
        return walkers.every((color) => Math.abs(first[color] - second[color]) < 4);
    });
    pages.forEach(assertQuiet);
}

/** The address of a server that hangs up on everybody. */
async function deafServer(t) {
    const server = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    t.after(() => server.close());
    await once(server, "listening");
    return `ws://127.0.0.1:${server.address().port}`;
}

/** Starts `limner run`, and gives the host and port that it prints, and `stop()`. */
async function startRun(t, folder, ...flags) {
    const child = spawn(limner, ["run", "--port", "0", "--no-open", ...flags], { cwd: folder, env });
    const ended = once(child, "close");
    const stop = async () => (child.kill("SIGINT"), (await ended)[0]);
    t.after(stop);
    let output = "";
    const address = await new Promise((resolve, reject) => {
        for (const stream of [child.stdout, child.stderr])
            stream.setEncoding("utf8").on("data", (text) => {
                const found = /(127\.0\.0\.1:\d+)\D/.exec((output += text));
                if (found) resolve(found[1]);
            });
        ended.then(() => reject(Error(`limner run ended: ${output}`)));
    });
    return { address, stop };
}

for (const language of ["js", "cpp"]) {
    for (const template of Object.keys(heroColors)) {
        describe(`${template} in ${language}`, () => {
            const title = `Zoë's ${template} café ${language}`;
            const folder = path.join(home, title);
            const isShared = template === "multiplayer";
            const page = path.join(folder, "dist/web/index.html");

            before(() => execute(home, limner, "new", title, "--template", template, "--lang", language));

            test("new leaves no placeholder, and has Git ignore what the README makes", () => {
                const files = fs
                    .readdirSync(folder, { recursive: true })
                    .filter((it) => /\.([ch]pp|js|html|md)$/.test(it));
                for (const file of files)
                    assert.doesNotMatch(fs.readFileSync(path.join(folder, file), "utf8"), /@(TITLE|ID)@/);
                assert.match(fs.readFileSync(path.join(folder, ".gitignore"), "utf8"), /^\/dist\/$/m);
            });

            if (!isShared && language === "js") {
                test("run serves a page that plays", async (t) => {
                    const { address } = await startRun(t, folder);
                    await assertPlays(await open(t, `http://${address}/`), template);
                });
            }
            if (!isShared && language === "cpp") {
                test("run builds it without a warning, and plays it", async () => {
                    const flags = ["--headless", "--frames=30", `--screenshot=${folder}.png`];
                    const { stderr } = await execute(folder, limner, "run", "--", ...flags);
                    assert.doesNotMatch(stderr, /warning|cannot/);
                    assertShowsHero(`${folder}.png`, [heroColors[template]]);
                });
            }

            test("the exported page plays and pauses from disk, and fetches nothing", async (t) => {
                await execute(folder, limner, "export", "--web", "dist/web");
                const alone = `${folder}.html`;
                fs.copyFileSync(page, alone);
                const fetched = [];
                const opened = await open(t, pathToFileURL(alone).href, async (opened) => {
                    opened.on(
                        "request",
                        (request) => /^(blob|data):/.test(request.url()) || fetched.push(request.url()),
                    );
                    opened.on("websocket", (socket) => fetched.push(socket.url()));
                });
                await assertPlays(opened, template);
                await assertPauses(opened, template);
                assert.equal(await opened.title(), title);
                if (isShared) await assertSaysOffline(opened);
                assert.deepEqual(fetched, [opened.url()]);
            });

            if (language === "js")
                test("the exported page plays on a phone", (t) =>
                    assertPlaysByTouch(t, pathToFileURL(page).href, template));

            if (isShared) {
                test("run starts a server, on which two players see each other, and play alone once it has gone", async (t) => {
                    const flags = language === "cpp" ? ["--", "--headless", `--screenshot=${folder}.png`] : [];
                    const { address, stop } = await startRun(t, folder, ...flags);
                    const exported = `${pathToFileURL(page)}?server=ws://${address}`;
                    const first = await open(t, language === "js" ? `http://${address}/` : exported);
                    const second = await open(t, exported);
                    await assertMeet([first, second]);
                    await stop();
                    await assertPlaysAlone(second);
                    if (language === "cpp") assertShowsHero(`${folder}.png`, slimeColors);
                });
            }

            if (isShared && language === "js") {
                test("it takes at most 100 lines, and run takes in a change to its room", async (t) => {
                    const read = (file) => fs.readFileSync(path.join(folder, file), "utf8");
                    assert.ok(["game.js", "race.js", "server/race.js"].map(read).join("").split("\n").length <= 101);
                    const { address } = await startRun(t, folder);
                    const opened = await open(t, `http://${address}/`);
                    const [room, place] = [
                        read("server/race.js"),
                        () => placeOfHero(opened, template).catch(() => NaN),
                    ];
                    t.after(() => fs.writeFileSync(path.join(folder, "server/race.js"), room));
                    await until("the slime is on the left", async () => (await place()) < 100);
                    fs.writeFileSync(path.join(folder, "server/race.js"), "export default class {");
                    await until("it says that it is offline", () => assertSaysOffline(opened).catch(() => false));
                    fs.writeFileSync(
                        path.join(folder, "server/race.js"),
                        `import { Race } from "../race.js";
                        export default class extends Race { join(player) { super.join(player); player.body.x = 600; } }`,
                    );
                    await until("the slime is on the right", async () => (await place()) > 280);
                });

                test("the deployed folder hosts the room from anywhere, and none of it is given to players", async (t) => {
                    const { stdout } = await execute(folder, limner, "export", "--deploy", "dist/server");
                    assert.match(stdout, /Node 18[^]*dist\/server\/start --host/);
                    assert.doesNotMatch(fs.readFileSync(page, "utf8"), /server\/race/);
                    const given = `${folder} deployed`;
                    fs.renameSync(path.join(folder, "dist/server"), given);
                    const server = await startServer(["--database", `${given}.sqlite`], path.join(given, "start"));
                    t.after(() => server.close());
                    const url = `${pathToFileURL(page)}?server=${server.socketUrl}`;
                    await assertMeet([await open(t, url), await open(t, url)]);
                });
            }

            if (language === "js") {
                test("the exported folder opens in a browser from anywhere, or says that it needs one", async (t) => {
                    const { stdout } = await execute(folder, limner, "export", "--desktop", "dist/desktop");
                    assert.match(stdout, /needs a web browser/);
                    const given = `${folder} given away`;
                    fs.renameSync(path.join(folder, "dist/desktop"), given);
                    fs.rmSync(folder, { recursive: true });

                    // All that is on PATH: a link to the launcher, and what that needs.
                    const bin = fs.mkdtempSync(path.join(home, "bin"));
                    fs.symlinkSync(path.join(given, title), path.join(bin, "play"));
                    for (const tool of ["dirname", "readlink"])
                        fs.symlinkSync(`/usr/bin/${tool}`, path.join(bin, tool));
                    const play = () => promisify(execFile)("play", [], { cwd: "/", env: { PATH: bin } });
                    const putOpener = (line) =>
                        fs.writeFileSync(path.join(bin, "xdg-open"), `#!/bin/sh\n${line}`, { mode: 0o755 });
                    const refusal = { code: 1, stderr: /needs a web browser.*\n.*given away\/index\.html\n/ };
                    await assert.rejects(play(), refusal);
                    putOpener("exit 3");
                    await assert.rejects(play(), refusal);
                    putOpener('printf %s "$1"');
                    const opened = (await play()).stdout;
                    await assertPlays(await open(t, pathToFileURL(opened).href), template);
                    fs.rmSync(opened);
                    await assert.rejects(play(), { code: 1, stderr: /The game is missing/ });
                });
            }
            if (language === "cpp") {
                test("the exported folder plays from anywhere, with the project gone", async (t) => {
                    await execute(folder, limner, "export", "--desktop", "dist/desktop");
                    const given = `${folder} given away`;
                    fs.renameSync(path.join(folder, "dist/desktop"), given);
                    fs.rmSync(folder, { recursive: true });
                    const isProgram = (file) => fs.statSync(file).isFile() && fs.statSync(file).mode & 0o100;
                    const program = fs
                        .readdirSync(given)
                        .map((name) => path.join(given, name))
                        .find(isProgram);
                    const server = isShared ? [`--server=${await deafServer(t)}`] : [];
                    const { stderr } = await execute(
                        "/",
                        program,
                        "--headless",
                        "--frames=30",
                        `--screenshot=${given}.png`,
                        ...server,
                    );
                    assert.equal(stderr, "");
                    assertShowsHero(`${given}.png`, [heroColors[template]]);
                });
            }
        });
    }
}
