// Pages that use limner.js, and ways to watch them.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, newPage, serve, webBuild } from "./browser.js";

export const script = path.join(webBuild, "limner.js");
/** How a page may reach its reader. */
export const ways = ["file", "http", "srcdoc"];

/**
 * Call it once in a test file. It gives `folder`, where a test may put a page's files, and `open(t, game, options)`,
 * which runs the text of a game's script and gives the page. The page's `game` is the frame that the game is in.
 */
export function usePages(flags = []) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner pagés "));
    let browser, server;
    let count = 0;
    before(async () => {
        fs.copyFileSync(script, path.join(folder, "limner.js"));
        [browser, server] = await Promise.all([launch(flags), serve(folder)]);
    });
    after(async () => {
        await Promise.all([browser.close(), server.close()]);
        fs.rmSync(folder, { recursive: true });
    });

    /** `html` stands in for the whole page, and `prepare` is given the page before it loads. */
    async function open(t, game, { way = "http", html, prepare, ...options } = {}) {
        const engine = '<script src="limner.js"></script>';
        html ??= `<!doctype html><meta charset="utf-8"><body style="margin: 0">${engine}<script>${game}</script>`;
        if (way === "srcdoc") {
            const inlined = html.replace(engine, () => `<script>${fs.readFileSync(script, "utf8")}</script>`);
            const quoted = inlined.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
            html = `<meta charset="utf-8"><body style="margin: 0"><iframe width="1280" height="720" style="border: 0" srcdoc="${quoted}"></iframe>`;
        }
        const name = `page${++count}.html`;
        fs.writeFileSync(path.join(folder, name), html);

        const page = await newPage(t, browser, options);
        await prepare?.(page);
        await page.goto(way === "file" ? pathToFileURL(path.join(folder, name)).href : server.url + name);
        page.game = page.frames().at(-1);
        await page.game.evaluate(() => window.focus());
        return page;
    }
    return { folder, open };
}

/** Waits until so many more ticks have run, and a frame has shown them. */
export function ticks(page, count = 1) {
    return page.game.evaluate(`new Promise((resolve) => {
        const end = display.frameNo + ${count};
        const check = () => (display.frameNo >= end ? resolve() : requestAnimationFrame(check));
        requestAnimationFrame(check);
    })`);
}
