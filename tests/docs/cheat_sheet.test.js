// docs/cheat-sheet.md has every public name under its owner, and no other.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { cppNames } from "./support/cpp_names.js";
import { readPage } from "./support/pages.js";
import { scriptNames } from "./support/script_names.js";
import { compare } from "./support/sheet.js";

const sheet = fs.readFileSync(new URL("../../docs/cheat-sheet.md", import.meta.url), "utf8");
const languages = [
    { language: "C++", names: await cppNames(), separator: "::" },
    { language: "JavaScript", names: scriptNames(), separator: "." },
];

for (const [column, { language, names, separator }] of languages.entries()) {
    const check = (text) => compare(readPage("docs/cheat-sheet.md", text), column, names, separator);

    describe(`the cheat sheet's ${language}`, () => {
        test("has every public name, and no other", () => {
            assert.deepEqual(check(sheet), { missing: [], unknown: [] });
        });

        test("would miss a member that only other owners list", () => {
            const { missing } = check(sheet.replaceAll("`setPosition(x, y)`, `start()`", "`setPosition(x, y)`"));
            assert.ok(missing.includes(`Emitter${separator}start`));
        });

        test("would refuse another owner's member", () => {
            const { unknown } = check(sheet.replaceAll("`shake(x, y)`", "`shake(x, y)`, `speedX`"));
            assert.match(unknown.join("\n"), /^docs\/cheat-sheet.md:\d+: Camera has no "speedX"$/m);
        });
    });
}
