// Tests that run inside a page of limner.js, with the clock and the checks of limn_page.js.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch, serve, webBuild } from "./browser.js";
import { script, ways as allWays } from "./limn.js";

const engineTag = '<script src="limner.js"></script>';
const head = '<!doctype html><meta charset="utf-8"><style>body { margin: 0 }</style>';

/** Each is rows of square cells: their side, and their colours. */
const pictures = {
    "quarters.png": [8, ["red", "lime"], ["blue", "yellow"]],
    "strip.png": [10, ["red", "lime", "blue", "yellow", "cyan", "magenta"]],
    "long.png": [64, Array(28).fill("teal")],
    "white.png": [16, ["white"]],
    "island.png": [16, ...[0, 1, 2].map((y) => ["magenta", y === 1 ? "lime" : "magenta", "magenta"])],
};

function paintPicture([side, ...rows]) {
    const canvas = Object.assign(document.createElement("canvas"), {
        width: side * rows[0].length,
        height: side * rows.length,
    });
    const context = canvas.getContext("2d");
    rows.forEach((row, y) =>
        row.forEach((color, x) => ((context.fillStyle = color), context.fillRect(x * side, y * side, side, side))),
    );
    return canvas.toDataURL().split(",")[1];
}

function framed(html) {
    const inlined = html.replace(engineTag, () => `<script>${fs.readFileSync(script, "utf8")}</script>`);
    const quoted = inlined.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
    return `${head}<iframe width="900" height="700" style="border: 0" allowfullscreen srcdoc="${quoted}"></iframe>`;
}

/** Test files that run in one process share it, since a window costs more than a test. */
let page;

async function openPage(browser) {
    const options = { viewport: { width: 900, height: 700 }, deviceScaleFactor: 2, hasTouch: true };
    page = await (await browser.newContext(options)).newPage();
    await page.exposeFunction("drive", (device, method, ...values) => page[device][method](...values));
    await page.exposeFunction("capture", async (clip) =>
        (await page.screenshot({ clip, scale: "css", caret: "initial" })).toString("base64"),
    );
    await page.addInitScript({ path: fileURLToPath(new URL("limn_page.js", import.meta.url)) });
}

async function closePage() {
    await page?.context().close();
    page = undefined;
}

/**
 * Call it once in a test file. It gives:
 * - `put(name, content)`, which writes a file beside the pages;
 * - `picture(name, like)`, which puts one of the pictures above there under another name;
 * - `play(name, game, options)`, a test. `game(testing, data)` runs in a fresh page for each of the `ways`, and must
 *   leave the console empty. `html` stands in for the page, which is otherwise the script's tag alone.
 *   With LIMNER_ONE_WAY set, each test takes only one of its ways, which its name picks.
 */
export function useGames(flags = []) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner pagés "));
    const painted = { ...pictures };
    const testFile = fileURLToPath(/file:\S+\.test\.js/.exec(Error().stack)[0]);
    let browser, server, painting;

    function put(name, content) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), content);
    }

    async function putPictures() {
        const pngs = await page.evaluate(`${JSON.stringify(Object.values(painted))}.map(${paintPicture})`);
        Object.keys(painted).forEach((name, i) => put(name, Buffer.from(pngs[i], "base64")));
    }

    before(async () => {
        for (const name of ["limner.js", "limner.mjs", "limner-engine.mjs"])
            put(name, fs.readFileSync(path.join(webBuild, name)));
        [browser, server] = await Promise.all([launch(flags), serve(folder)]);
    });
    after(async () => {
        await closePage();
        await Promise.all([browser.close(), server.close()]);
        fs.rmSync(folder, { recursive: true });
    });

    let count = 0;
    function play(name, game, { ways = allWays, html = `<body>${engineTag}`, data, skip } = {}) {
        // So that a failure gives its line in the test's file.
        const lines = fs.readFileSync(testFile, "utf8").split(`${game}`)[0].replace(/.+/g, "");
        const source = `${lines}(${game})\n//# sourceURL=${path.basename(testFile)}`;
        const run = async (way) => {
            const address = `page${++count}.html`;
            put(address, way === "srcdoc" ? framed(head + html) : head + html);
            await page.goto(way === "file" ? pathToFileURL(path.join(folder, address)).href : server.url + address);
            await page
                .frames()
                .at(-1)
                .evaluate(
                    async ([source, data]) => {
                        window.focus();
                        await (0, eval)(source)(window.testing, data);
                        window.testing.reported();
                    },
                    [source, data],
                );
        };
        test(name, { skip, timeout: 60_000 }, async (t) => {
            let passed = false;
            t.after(() => passed || closePage()); // it may have hung, or left a key down
            if (!page) await openPage(browser);
            await (painting ??= putPictures());
            for (const way of process.env.LIMNER_ONE_WAY ? [ways[name.length % ways.length]] : ways)
                await run(way).catch((cause) => Promise.reject(Error(`${way}: ${cause.message}`)));
            passed = true;
        });
    }
    return { play, put, picture: (name, like) => (painted[name] = pictures[like]) };
}
