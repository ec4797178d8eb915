// JavaScript and HTML samples are played in Chromium, where anything on the console's error or warning level fails them.
import fs from "node:fs";
import path from "node:path";
import { launch } from "../../web/support/browser.js";
import { attempt, write } from "./bench.js";
import { fragmentImports, givenFile } from "./modules.js";
import { problem } from "./pages.js";

/** At 60 a second or fewer, these hold at least ten ticks. */
const frames = 14;
const imports = { limner: "./limner.mjs", "limner/engine": "./limner-engine.mjs" };

export const isModule = ({ text }) => /^import /m.test(text);
export const isForNode = ({ text }) => /^import .* "node:/m.test(text);
export const isFragment = (sample) => !sample.file && !isModule(sample) && !sample.text.includes("new Display(");

/** Writes the page, unless the sample or its project has one. */
function writePage(folder, sample) {
    const index = path.join(folder, "index.html");
    if (sample.language === "html") {
        for (const [, name] of sample.text.matchAll(/<script src="([\w-]+\.js)"/g))
            if (!fs.existsSync(path.join(folder, name))) write(path.join(folder, name), "");
        return write(index, sample.text);
    }
    if (sample.file && fs.existsSync(index)) return;

    // A fragment is a function's body, so that it may await, and declare what is given too.
    const ending = `\n;Promise.resolve(window.lastCall).then(() => (window.waiting = false));`;
    const text = sample.text.replace(/^(?=\w+\(\);\n(?!.))/ms, "window.lastCall = ") + ending; // it may be async
    const start = text.includes("display.run(") ? "" : "display.run();";
    const code = isFragment(sample) ? `${fragmentImports("./given.js")}${start}(async () => {\n${text}})();` : text;
    write(path.join(folder, "sample.js"), code);
    fs.copyFileSync(givenFile, path.join(folder, "given.js"));
    const tags =
        isFragment(sample) || isModule(sample)
            ? `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="sample.js"></script>`
            : `<script src="limner.js"></script><script src="sample.js"></script>`;
    write(index, `<!doctype html><meta charset="utf-8"><body><script>window.waiting = true;</script>${tags}`);
}

function supplyEngine(folder, bench) {
    const share = path.join(bench.prefix, "share/limner");
    for (const name of fs.readdirSync(share).filter((name) => /\.m?js$/.test(name)))
        fs.copyFileSync(path.join(share, name), path.join(folder, name));
}

async function runInNode(folder, sample) {
    write(path.join(folder, "sample.mjs"), sample.text);
    const { stderr } = await attempt(process.execPath, ["sample.mjs"], { cwd: folder });
    return stderr ? [stderr] : [];
}

/** Gives what the page complained of. It is left blank, so that nothing of it is put down to the next. */
async function visit(page, url) {
    const complaints = [];
    let complain;
    const complained = new Promise((resolve) => (complain = (text) => resolve(complaints.push(text))));
    const onError = (error) => complain(error.message);
    const onMessage = (message) => {
        const isOurs = !message.location().url.endsWith("/favicon.ico");
        // Chromium's own warnings, such as of sound before a gesture, have no arguments.
        if (isOurs && (message.type() === "error" || (message.type() === "warning" && message.args().length > 0)))
            complain(`${message.text().replace(/^%s /, "")} ${message.args().length ? "" : message.location().url}`);
    };
    page.on("pageerror", onError).on("console", onMessage);
    await page.goto(url);
    const played = page.waitForFunction(`!window.waiting && (window.shown = (window.shown ?? 0) + 1) > ${frames}`);
    await Promise.race([complained, played]).catch(() => complain("it did not run to its end"));
    page.off("pageerror", onError).off("console", onMessage);
    await page.goto("about:blank");
    return complaints;
}

export async function checkScripts(samples, bench) {
    if (samples.length === 0) return [];
    // Whatever host a sample names, nothing leaves this machine.
    const browser = await launch(["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]);
    try {
        const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
        page.setDefaultTimeout(120_000);
        const problems = [];
        for (const sample of samples) {
            const folder = bench.folderFor(sample);
            supplyEngine(folder, bench);
            writePage(folder, sample);
            const url = `${bench.server.url}${path.basename(folder)}/`;
            const complaints = await (isForNode(sample) ? runInNode(folder, sample) : visit(page, url));
            if (complaints.length > 0) problems.push(problem(sample, complaints.join("\n")));
        }
        return problems;
    } finally {
        await browser.close();
    }
}
