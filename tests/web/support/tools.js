// Pages that have the tools on.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { launch, newPage, serve, webBuild } from "./browser.js";

/**
 * Call it once in a test file. It gives `put(name, content)`, which writes a file beside the page, and
 * `open(t, game, query, options)`, which runs a function's body or a text as the game's script, and gives the page.
 */
export function useTools() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner pagés "));
    let browser, server;
    let count = 0;

    function put(name, content) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), content);
    }

    before(async () => {
        for (const name of ["limner.js", "limner.mjs"]) put(name, fs.readFileSync(path.join(webBuild, name)));
        [browser, server] = await Promise.all([launch(), serve(folder)]);
    });
    after(async () => {
        await Promise.all([browser.close(), server.close()]);
        fs.rmSync(folder, { recursive: true });
    });

    /** `html` goes before the game's script, and `prepare` is given the page before it loads. */
    async function open(t, game, query = "", { html = "", tools = true, prepare, ...options } = {}) {
        const name = `page${++count}.html`;
        const code = typeof game === "string" ? game : /\{([^]*)\}/.exec(game)[1];
        put(
            name,
            `<!doctype html><meta charset="utf-8"><title>Game</title><link rel="icon" href="data:,">
            <body style="margin: 0">${tools ? '<meta name="limner-tools">' : ""}<script src="limner.js"></script>${html}<script>${code}</script>`,
        );
        const page = await newPage(t, browser, { viewport: { width: 640, height: 400 }, ...options });
        await prepare?.(page);
        await page.goto(server.url + name + query);
        return page;
    }
    return { put, open };
}

export async function recordingOf(page) {
    return Buffer.from(await page.evaluate(() => Array.from(window.Limner.test.recording())));
}
