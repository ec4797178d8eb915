// Every page can be found: from the manual's contents, and from the comments that name it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../web/support/browser.js";
import { manualPages, readPage } from "./support/pages.js";

const contents = "docs/README.md";

test(`${contents} lists each page once`, () => {
    const listed = readPage(contents).links.map(({ target }) => path.join("docs", target));
    const pages = manualPages().filter((page) => path.basename(page) !== "README.md");
    assert.deepEqual(
        pages.filter((page) => !listed.includes(page)),
        [],
    );
    assert.deepEqual(listed.sort(), pages.sort());
});

test("each page that a source names exists", () => {
    const files = ["cmake", "deploy", "examples", "include", "js", "scripts", "src", "templates"]
        .flatMap((folder) =>
            fs.readdirSync(path.join(root, folder), { recursive: true }).map((it) => `${folder}/${it}`),
        )
        .filter((file) => fs.statSync(path.join(root, file)).isFile());
    const named = files.flatMap((file) =>
        [...fs.readFileSync(path.join(root, file), "latin1").matchAll(/\bdocs\/[\w-]+\.md/g)].map(([page]) => [
            file,
            page,
        ]),
    );
    assert.notEqual(named.length, 0);
    assert.deepEqual(
        named.filter(([, page]) => !manualPages().includes(page)),
        [],
    );
});
