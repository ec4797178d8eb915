// One installed Limner, which all the test files that need one share.
import fs from "node:fs";
import path from "node:path";
import { root } from "./browser.js";
import { run } from "./process.js";

/** LIMNER_PREFIX names one that is ready, and then nothing is built. No test may change what is in it. */
export const prefix = process.env.LIMNER_PREFIX ?? path.join(root, "build/test/prefix");
export const limner = path.join(prefix, "bin/limner");

/** Brings the prefix up to date with the checkout, which is quick if it already is. Call it in `before`. */
export async function installPrefix() {
    if (process.env.LIMNER_PREFIX) return;
    fs.mkdirSync(prefix, { recursive: true });
    // Test files run at the same time, and take turns here.
    await run(root, "flock", prefix, path.join(root, "scripts/install"), prefix, "test");
}
