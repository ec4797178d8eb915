// The arena's page on the real server, in one match with the desktop's program in a real window.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { channels, useBrowser } from "./games/player.js";
import { launch, root, webBuild } from "./support/browser.js";
import { launchFirefox } from "./support/firefox.js";
import { run } from "./support/process.js";
import { makeProject, openPage } from "./support/rooms.js";
import { startServer } from "./support/server.js";

const { play } = useBrowser();
const program = path.join(root, "build/test/examples/arena/arena");
const canvas = { width: 1152, height: 648 };
/** Half of the canvas each way, which spares a slow machine. */
const viewport = { width: canvas.width / 2, height: canvas.height / 2 };

/** Within 60 seconds. */
async function until(what, holds) {
    for (const deadline = Date.now() + 60_000; !(await holds()); await setTimeout(20))
        assert.ok(Date.now() < deadline, `it never came about that ${what}`);
}

/** What a game shows, as its --log tells. */
class View {
    chat = [];
    status = "";
    code = "";
    typing = false;
    /** Their scores and places, by name. */
    players = {};

    placeOf(name) {
        return `${this.players[name]?.x},${this.players[name]?.y}`;
    }

    read(line) {
        const [kind, text, ...numbers] = line.split("\t");
        const [score, x, y] = numbers.map(Number);
        if (kind === "chat") this.chat.push(text);
        if (kind === "status") this.status = text;
        if (kind === "code") this.code = text;
        if (kind === "typing") this.typing = text === "yes";
        if (kind === "player") this.players[text] = { score, x, y };
    }
}

/** Runs a program until the test ends, and gives the lines that it prints. */
function start(t, ...command) {
    const child = spawn("env", command, { stdio: ["ignore", "pipe", "ignore"] });
    const ended = once(child, "close");
    t.after(() => (child.kill(), ended));
    return Object.assign(createInterface(child.stdout), { child });
}

async function host(t) {
    const server = await startServer(["--serve", path.join(webBuild, "examples/arena")]);
    t.after(() => server.close());
    return server;
}

async function joinByBrowser(t, server, name, { query = "", ...options } = {}) {
    const view = new View();
    const prepare = (page) => page.on("console", (message) => view.read(message.text().replace(/^%s /, "")));
    const page = await play(t, `${server.url}?log&name=${name}${query}`, { viewport, prepare, ...options });
    return Object.assign(view, { page });
}

async function joinByDesktop(t, server, name, ...flags) {
    const [screen] = await once(
        start(t, "Xvfb", "-displayfd", "1", "-screen", "0", "1152x648x24", "-nolisten", "tcp", "-noreset"),
        "line",
    );
    const env = [`DISPLAY=:${screen}`, "LC_ALL=C.UTF-8", "SDL_AUDIODRIVER=dummy"];
    const view = new View();
    const game = start(t, ...env, program, "--log", "--name", name, "--server", server.url, ...flags);
    game.on("line", (line) => view.read(line));
    view.crash = () => game.child.kill("SIGKILL");
    view.xdotool = (...words) => run(root, "env", ...env, "xdotool", ...words.map(String));
    view.pixelAt = async (x, y) => {
        const crop = ["-window", "root", "-crop", `1x1+${x}+${y}`, "-depth", "8", "txt:-"];
        return /#\w{6}/.exec(await run(root, "env", ...env, "import", "-silent", ...crop))[0];
    };
    await until(`${name} is in`, () => view.players[name]?.x);
    await view.xdotool("search", "--sync", "--onlyvisible", "--name", "Arena", "windowfocus", "--sync");
    return view;
}

/** Clicks, and waits between the shots, so that its foe is hit but not knocked out. */
async function score(view, name, click) {
    let next = 0;
    await until(`${name} scores`, async () => {
        if (view.players[name].score > 0) return true;
        if (Date.now() < next) return false;
        await click();
        next = Date.now() + 3000;
    });
}

async function say(view, text) {
    const { keyboard } = view.page;
    await keyboard.press("t");
    await until("the chat opens", () => view.typing);
    await keyboard.type(text);
    await keyboard.press("Enter");
    await until("the chat closes", () => !view.typing);
}

test("a desktop and a browser meet by a private room's code, and each sees the other move, chat and score", async (t) => {
    const server = await host(t);
    const ann = await joinByDesktop(t, server, "Ann", "--private");
    const bob = await joinByBrowser(t, server, "Bob", { realTime: true, query: `&code=${ann.code}` });
    const { keyboard, mouse } = bob.page;

    // Each is in the middle of its own view, with the other 480 pixels to its side. Their health is cyan and pink.
    await until("Bob's screen shows Ann", async () => {
        const [red, green, blue] = channels((await bob.page.picture()).at(96 / 2, 286 / 2));
        return blue > 150 && green > 150 && red < 130;
    });
    await until("Ann's screen shows Bob", async () => {
        const [red, green] = channels(await ann.pixelAt(1056, 286));
        return red > 150 && green < 130;
    });
    for (const view of [ann, bob]) assert.match(view.status, /^Connected · \d+ ms$/);
    assert.ok(bob.code !== "" && bob.code === ann.code);

    await score(ann, "Ann", () => ann.xdotool("mousemove", 1056, 324, "click", 1));
    await score(bob, "Bob", () => mouse.click(96 / 2, 324 / 2));
    await until("each sees the other's score", () => bob.players.Ann.score >= 10 && ann.players.Bob.score >= 10);

    await ann.xdotool("key", "t");
    await until("Ann's chat opens", () => ann.typing);
    await ann.xdotool("type", "was that a hit?");
    await ann.xdotool("key", "Return");
    await say(bob, "so was mine");
    await until(
        "each reads the other",
        () => bob.chat.includes("Ann: was that a hit?") && ann.chat.includes("Bob: so was mine"),
    );
    assert.deepEqual([bob.placeOf("Ann"), ann.placeOf("Bob")], ["760,760", "1240,760"], "typing moves nobody");

    // Each runs until a wall stops it, so it does not matter for how long.
    await ann.xdotool("keydown", "w");
    await keyboard.down("d");
    for (const view of [ann, bob])
        await until("both have run", () => view.placeOf("Ann") === "760,620" && view.placeOf("Bob") === "1380,760");
    await ann.xdotool("keyup", "w");
    await keyboard.up("d");

    await say(bob, "/name Bo");
    await until("Ann sees the new name", () => ann.chat.includes("Bob is now Bo"));
    ann.crash();
    await until("Bob sees Ann drop", () => bob.chat.includes("Ann dropped"));
    assert.deepEqual(bob.page.crashes, []);
});

test("a page that is reloaded keeps its seat, its place, the name that was typed and its score", async (t) => {
    const server = await host(t);
    const ann = await joinByBrowser(t, server, "Ann", { realTime: true });
    await until("Ann is in", () => ann.players.Ann?.x);
    const bob = await joinByBrowser(t, server, "Bob", { realTime: true });
    await until("Bob is in", () => bob.players.Bob?.x);
    await score(bob, "Bob", () => bob.page.mouse.click(96 / 2, 324 / 2));
    await say(bob, "/name Bo");
    await until("Ann sees the new name", () => ann.chat.includes("Bob is now Bo"));

    await bob.page.reload();
    await until("Bob is back", () => bob.chat.includes("You are in the arena as Bo"));
    bob.players = {};
    await bob.page.keyboard.down("d");
    await until("he has run on from where he was", () => bob.placeOf("Bo") === "1380,760");
    assert.ok(bob.players.Bo.score >= 10);
    assert.ok(!ann.chat.includes("Bo left"));
    assert.deepEqual(bob.page.crashes, []);
});

test("a page that gets no frames stays in the match, and shows it as it is now when they return", async (t) => {
    const server = await host(t);
    const sleeper = await joinByBrowser(t, server, "Sleeper");
    const runUntil = (what, holds) => until(what, async () => (await sleeper.page.showFrames(2), holds()));
    await runUntil("the sleeper is in", () => sleeper.players.Sleeper?.x);
    const stoppedAt = Date.now();

    const witness = await joinByBrowser(t, server, "Witness", { realTime: true });
    const { keyboard } = witness.page;
    await until("the witness is in", () => witness.players.Witness?.x);
    await say(witness, "wake up");
    await score(witness, "Witness", () => witness.page.mouse.click(96 / 2, 324 / 2));
    await keyboard.down("d");
    await setTimeout(stoppedAt + 12_000 - Date.now()); // longer than either end waits for a silent one
    assert.equal(sleeper.players.Witness, undefined);

    await runUntil("the sleeper has caught up", () => sleeper.placeOf("Witness") === "1380,760");
    assert.equal(sleeper.players.Witness.score, witness.players.Witness.score);
    assert.deepEqual(sleeper.chat, ["You are in the arena as Sleeper", "Witness joined", "Witness: wake up"]);
    assert.deepEqual(witness.chat, ["You are in the arena as Witness", "Witness: wake up"]);
});

test("at 150 ms the desktop and JavaScript in Chromium and Firefox play one match", async (t) => {
    const server = await startServer(["--serve", makeProject(t, {}).folder, "--lag", "150"]);
    t.after(() => server.close());
    const ann = await joinByDesktop(t, server, "Ann", "--room", "den");
    const browsers = { Cy: await launch(), Fay: await launchFirefox() };
    const pages = [];
    for (const [name, browser] of Object.entries(browsers)) {
        const page = await openPage(t, browser, server);
        t.after(() => browser.close());
        await page.until(`!!(window.a ??= connect({ game: "arena", room: "den", name: "${name}" })).body`);
        await page.evaluate(
            `a.read = () => ({ move: { x: Math.sin(a.world.frameNo / 20), y: 0 } }); a.chat("I am ${name}")`,
        );
        pages.push(page);
    }
    await until("Ann hears both", () =>
        ["Cy", "Fay"].every((name) => ann.chat.some((line) => line.includes(`I am ${name}`))),
    );
    for (const page of pages) {
        await page.until("a.players.length === 3");
        await page.until("[...a.seen].some((other) => Math.abs(other.speedX) > 1)");
    }
});
