// node tests/soak/greedy/main.js SECONDS SEED [SERVER]: soaks a new server for each half minute, with the next seed.
import assert from "node:assert/strict";
import { soak } from "./soak.js";

const [total, first] = process.argv.slice(2).map(Number);
for (let done = 0, seed = first; done < total; done += 30, seed++) {
    const figures = await soak({ seconds: Math.min(total - done, 30), seed, program: process.argv[4] });
    const { peakMegabytes, longestGap, gapAt, cpuSeconds, visits, messages, refusals } = figures;
    console.log(
        `Seed ${seed}: at most ${peakMegabytes.toFixed()} MB, a longest gap of ${longestGap.toFixed()} ms (at ${gapAt}), ` +
            `${cpuSeconds.toFixed(1)} s of CPU, ${visits} visits and ${messages} messages. Refused: ${JSON.stringify(refusals)}`,
    );
    assert.ok(peakMegabytes < 256, "the server took too much memory");
    assert.ok(longestGap <= 250, "a player missed more than a quarter of a second");
}
