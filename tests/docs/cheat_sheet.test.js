// docs/cheat-sheet.md is what the build generates, and nearly all of it is in both languages.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../web/support/browser.js";
import { readPage } from "./support/pages.js";

const sheet = "docs/cheat-sheet.md";
const read = (file) => fs.readFileSync(path.join(root, file), "utf8");

test("the cheat sheet is up to date with the headers", () => {
    assert.ok(
        read(sheet) === read("build/web/src/generated/cheat-sheet.md"),
        `${sheet} is stale: run scripts/cheat-sheet`,
    );
});

test("at most 15 rows lack JavaScript, and each gives a reason", () => {
    const { cells } = readPage(sheet);
    const rows = cells.flatMap(({ column, isHeader }, at) =>
        column === 0 && !isHeader ? [cells.slice(at, at + 3).map(({ source }) => source)] : [],
    );
    const lacking = rows.filter(([, script]) => script === "");
    assert.ok(rows.length > 200, `only ${rows.length} rows were read`);
    assert.ok(lacking.length <= 15, `these lack JavaScript:\n${lacking.map(([cpp]) => cpp).join("\n")}`);
    assert.deepEqual(
        lacking.filter(([, , note]) => !/C\+\+ only: \w+ /.test(note)),
        [],
    );
});
