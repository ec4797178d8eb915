// Debian's Chromium, and a server on loopback for it to visit.
import assert from "node:assert/strict";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const webBuild = path.join(root, "build/web");

/** `flags` are Chromium's. Close it in `after`. */
export function launch(flags = [], options = {}) {
    const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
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
    page.on("pageerror", (error) => page.crashes.push(error.message));
    return page;
}

export function assertQuiet(page) {
    assert.deepEqual([...page.crashes, ...page.messages], []);
}
