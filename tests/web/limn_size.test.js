import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { script } from "./support/limn.js";

test("limner.js is at most 770 kB gzipped", (t) => {
    const size = execFileSync("gzip", ["--no-name", "--stdout", script]).length;
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= 770_000, `it is ${size} bytes`);
});

test("limner.js can be pasted into a page of any encoding", () => {
    assert.doesNotMatch(fs.readFileSync(script, "latin1"), /[^\n -~]|<\/script|<!--/i);
});
