// docs/limn-names.md has every public name of Limn's dialect under its owner, and no name that does not exist.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { limnNames } from "./support/limn_names.js";
import { compare } from "./support/name_tables.js";
import { readPage } from "./support/pages.js";

const page = fs.readFileSync(new URL("../../docs/limn-names.md", import.meta.url), "utf8");
const names = limnNames();
const check = (text) => compare(readPage("docs/limn-names.md", text), names);

test("the page has every public name of the dialect, and no other", () => {
    assert.deepEqual(check(page), { missing: [], unknown: [] });
});

test("a member that only other owners list is missed", () => {
    const { missing } = check(page.replace("`setPosition(x, y)`, `start()`", "`setPosition(x, y)`"));
    assert.deepEqual(missing, ["Emitter.start"]);
});

test("another owner's member is refused", () => {
    const { unknown } = check(page.replace("`shake(x, y)`", "`shake(x, y)`, `speedX`"));
    assert.match(unknown.join("\n"), /^docs\/limn-names.md:\d+: Camera has no "speedX"$/m);
});
