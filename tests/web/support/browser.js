// Debian's Chromium, Firefox or WebKit, as LIMNER_BROWSER says, and a server on loopback for it to visit.
import assert from "node:assert/strict";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { launchFirefox } from "./firefox.js";
import { launchWebKit } from "./webkit/browser.js";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const webBuild = path.join(root, "build/web");

export const browserName = process.env.LIMNER_BROWSER || "chromium";
const launchers = { firefox: launchFirefox, webkit: launchWebKit };
assert.ok(
    browserName === "chromium" || Object.hasOwn(launchers, browserName),
    `LIMNER_BROWSER is "${browserName}"; expected chromium, firefox or webkit`,
);

/** For a test's `skip` option: `skipOn({ webkit: "its driver has no touches" })` gives the reason, in that browser. */
export const skipOn = (reasons) => !!reasons[browserName] && `${browserName}: ${reasons[browserName]}`;
/** The same for a test that only Chromium can run, since it needs `what`. */
export const chromiumOnly = (what) => browserName !== "chromium" && `${browserName}: the test needs ${what}`;

/** Firefox and WebKit are slow to start, so all who launch one in a process share it. */
let shared;
let users = 0;

async function launchShared() {
    if (users++ === 0) shared = launchers[browserName]();
    const browser = await shared;
    const contexts = [];
    return {
        async newContext(options) {
            const context = await browser.newContext(options);
            contexts.push(context);
            return context;
        },
        async close() {
            await Promise.allSettled(contexts.map((context) => context.close()));
            if (--users === 0) await browser.close();
        },
    };
}

/** `flags` and `options` are for Chromium alone. Close it in `after`. */
export function launch(flags = [], options = {}) {
    if (browserName !== "chromium") return launchShared();
    const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell";
    return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...flags], ...options });
}

/** Serves a folder's files as they are. Gives `url`, which ends in a slash, and `close()`. */
export async function serve(folder) {
    const server = await preview({
        configFile: false,
        appType: "mpa",
        logLevel: "silent",
        build: { outDir: folder },
        preview: { host: "127.0.0.1", port: 0 },
    });
    return { url: `http://127.0.0.1:${server.httpServer.address().port}/`, close: () => server.close() };
}

/** A page that is closed with the test `t`. Its `messages` are the console's, and its `crashes` what went uncaught. */
export async function newPage(t, browser, options = {}) {
    const context = await browser.newContext(options);
    t.after(() => context.close());
    const page = await context.newPage();
    page.setDefaultTimeout(30_000);
    page.messages = [];
    page.crashes = [];
    page.on(
        "console",
        (message) => message.args().length > 0 && page.messages.push(message.text().replace(/^%s /, "")),
    );
    // Firefox's own notes about a damaged font arrive as errors, though nothing was thrown.
    page.on("pageerror", ({ message }) => /\(font-family: .* src index:/.test(message) || page.crashes.push(message));
    return page;
}

export function assertQuiet(page) {
    assert.deepEqual([...page.crashes, ...page.messages], []);
}
