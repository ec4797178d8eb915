// Projects for `limner export`, and the pages that it makes of them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, newPage, root, serve } from "./browser.js";
import { installPrefix, limner } from "./prefix.js";

export const fixture = (name) => fs.readFileSync(path.join(root, "tests/web", name));

/** Text that would end or derail a script, a comment or an attribute, if it were written into a page as it is. */
export const awkward = `</script><!--<script> --> "it's" &amp; \\ $& é\u2028`;
/** The same for a file's name, which has no slash. */
export const awkwardName = `<!--<script> "it's" &amp; 100% #1? é`;

export function putFiles(folder, files) {
    for (const [name, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), content);
    }
    return folder;
}

/** Each file under a folder, by its path from there. */
export function filesIn(folder) {
    const names = fs.readdirSync(folder, { recursive: true }).sort();
    const files = names.filter((name) => fs.lstatSync(path.join(folder, name)).isFile());
    return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), "latin1")]));
}

/** Gives its `status`, `stdout` and `stderr`. */
export function tryExport(cwd, flags, env = {}) {
    return spawnSync(limner, ["export", ...flags], { cwd, env: { ...process.env, ...env }, encoding: "utf8" });
}

export function mustExport(cwd, ...flags) {
    const result = tryExport(cwd, flags);
    assert.equal(result.status, 0, result.stderr);
    return result;
}

export function assertRefused(cwd, flags, reason, status = 1) {
    const result = tryExport(cwd, flags);
    assert.match(result.stderr, reason);
    assert.equal(result.status, status);
}

/** Call it once in a test file. Gives a function that makes a project of some files, in a parent of its own. */
export function useProjects() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner éxport "));
    before(installPrefix);
    after(() => fs.rmSync(folder, { recursive: true }));
    return (files, name = "mön jeu") => putFiles(path.join(fs.mkdtempSync(`${folder}/`), name), files);
}

/**
 * Call it once in a test file. It gives:
 * - `open(t, url)`, a page whose `requests` are all that it has asked of a disk or a network;
 * - `bothWays(t, out, check)`, which has `check(page)` judge a lone copy of an export's page from disk and over HTTP.
 */
export function useExportedPages() {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    async function open(t, url) {
        const page = await newPage(t, browser);
        page.requests = [];
        page.on("request", (request) => /^(blob|data):/.test(request.url()) || page.requests.push(request.url()));
        await page.goto(url);
        return page;
    }

    async function bothWays(t, out, check) {
        const site = fs.mkdtempSync(`${out} site `);
        putFiles(site, { "a folder/index.html": fs.readFileSync(path.join(out, "index.html")) });
        const server = await serve(site);
        t.after(() => server.close());
        for (const base of [`${pathToFileURL(site)}/`, server.url]) {
            const page = await open(t, `${base}a%20folder/index.html`);
            await check(page);
            assert.deepEqual(page.requests, [page.url()]);
            await page.close();
        }
    }
    return { open, bothWays };
}
