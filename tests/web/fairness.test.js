// A short run of the soak. scripts/soak --greedy makes a long one, which also holds the gaps to a quarter of a second.
import assert from "node:assert/strict";
import { test } from "node:test";
import { soak } from "../soak/greedy/soak.js";

test("while one address does all that it may, others match, join, are listed and lose nothing", async () => {
    const { tactics, refusals, visits, peakMegabytes } = await soak({ seconds: 8, seed: 1 });
    assert.ok(Object.values(tactics).every((count) => count > 0) && visits > 0);
    assert.ok(Object.keys(refusals).length > 0, `it never met its limits: ${JSON.stringify(refusals)}`);
    assert.ok(peakMegabytes < 256, `${peakMegabytes} MB`);
});
