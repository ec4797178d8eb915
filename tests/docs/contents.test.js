// Every page can be found from the manual's contents.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { manualPages, readPage } from "./support/pages.js";

const contents = "docs/README.md";

test(`${contents} lists each page once`, () => {
    const listed = readPage(contents).links.map(({ target }) => path.join("docs", target));
    const pages = manualPages().filter((page) => path.basename(page) !== "README.md");
    assert.deepEqual(listed.sort(), pages.sort());
});
