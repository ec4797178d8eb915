// Pages that use Limner.join(), served by the real limner-server.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, newPage, webBuild } from "./browser.js";
import { startServer } from "./server.js";

/** Runs in a page. While it is hidden it gets no frames, and its clock runs `pace` times as fast. */
export function allowHiding() {
    const [request, realNow] = [requestAnimationFrame, performance.now.bind(performance)];
    let [held, pace, since, gained] = [undefined, 1, 0, 0];
    performance.now = () => realNow() + gained + (pace - 1) * (realNow() - since);
    window.requestAnimationFrame = (callback) =>
        request((time) => (held ? held.push(callback) : callback(time + gained)));
    window.hide = (newPace = 1) => ([held, pace, since] = [[], newPace, realNow()]);
    window.reveal = () => {
        [gained, pace] = [performance.now() - realNow(), 1];
        held.forEach(window.requestAnimationFrame);
        held = undefined;
    };
}

/** Runs in a page: a game that joins as `room`, and notes in `log` what its handlers are told. */
function startGame(options) {
    const { Display, Component, Limner } = window;
    const display = new Display();
    const room = Limner.join(options);
    display.perform();
    display.start(300, 200);
    const log = [];
    room.onStatus = (status) => log.push(status);
    room.onJoin = ({ name }) => log.push(`${name} joined`);
    room.onLeave = ({ name }) => log.push(`${name} left`);
    room.onChat = ({ name }, text) => log.push(`${name}: ${text}`);
    room.onValue = (key, value) => log.push(`${key} = ${JSON.stringify(value)}`);
    room.onAppear = (_, { kind }) => log.push(`${kind} appeared`);
    room.onVanish = (_, { kind }) => log.push(`${kind} vanished`);
    const added = (...values) => {
        const component = new Component(...values);
        display.add(component);
        return component;
    };
    Object.assign(window, { display, room, log, added });
}

/** Waits for a condition in a page, which may have no frames. */
export const until = (page, condition, value) => page.waitForFunction(condition, value, { polling: 10 });

/**
 * Call it once in a test file. It gives `server()`, `browser()`, and `enter(t, name, options)`, which gives a page that
 * is connected to the test's own room. The options are Limner.join()'s, but for those that it names. The server also has
 * `other.html`, a second empty page, and `snowball/`.
 */
export function useRelay() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner relay "));
    const rooms = new Map();
    let browser, server;
    before(async () => {
        fs.copyFileSync(path.join(webBuild, "limner.js"), path.join(folder, "limner.js"));
        const scripts = '<script src="limner.js"></script>';
        fs.writeFileSync(
            path.join(folder, "index.html"),
            `<!doctype html><link rel="icon" href="data:,"><body>${scripts}`,
        );
        fs.copyFileSync(path.join(folder, "index.html"), path.join(folder, "other.html"));
        fs.cpSync(path.join(webBuild, "examples/js/snowball"), path.join(folder, "snowball"), { recursive: true });
        [browser, server] = await Promise.all([launch(), startServer(["--serve", folder])]);
    });
    after(async () => {
        await Promise.all([browser?.close(), server?.close()]);
        fs.rmSync(folder, { recursive: true });
    });

    async function enter(t, name, { query = "", fromDisk = false, status = "connected", prepare, ...options } = {}) {
        if (!rooms.has(t)) rooms.set(t, `room ${rooms.size}`);
        const page = await newPage(t, browser);
        await page.addInitScript(allowHiding);
        await page.goto((fromDisk ? pathToFileURL(path.join(folder, "index.html")).href : server.url) + query);
        if (prepare) await page.evaluate(prepare);
        await page.evaluate(startGame, { room: rooms.get(t), name, ...options });
        await until(page, (status) => window.room.status === status, status);
        return page;
    }
    return { enter, server: () => server, browser: () => browser };
}

/** A way to a port on loopback, at `url`. After `swallow()` it passes nothing on, and `cut()` ends its connections. */
export async function startLink(t, port) {
    const ends = new Set();
    const link = { connections: 0, swallowed: 0 };
    let swallowing = false;
    const listener = net.createServer((near) => {
        ++link.connections;
        const far = net.connect(port, "127.0.0.1");
        for (const [from, to] of [
            [near, far],
            [far, near],
        ]) {
            ends.add(from.setNoDelay());
            from.on("data", (data) => (swallowing ? (link.swallowed += data.length) : to.write(data)));
            from.on("error", () => {}).on("close", () => (ends.delete(from), to.end()));
        }
    });
    link.swallow = () => (swallowing = true);
    link.cut = () => {
        for (const end of ends) end.destroy();
        swallowing = false;
    };
    t.after(() => (listener.close(), link.cut()));
    await once(listener.listen(0, "127.0.0.1"), "listening");
    link.url = `ws://127.0.0.1:${listener.address().port}`;
    return link;
}
