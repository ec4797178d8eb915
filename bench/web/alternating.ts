// Games in which ordinary objects alternate with ones that only Canvas 2D can draw, beside a plain loop that draws the
// same. Each change of sort may end one of the engine's batches, so the runs range from too short to batch to long.
//
// Both may reach 60 frames a second, where the rate tells nothing, so the ratio is of CPU time a frame, in all of
// Chromium's processes.
import type { Choice } from "./choice";
import { cheapestFor, type Chromium } from "./chromium";
import { printTable, progress, rowOf, type Scene } from "./report";
import type { Pattern } from "./scenes/mix";
import { timeInTurns } from "./turns";

const count = 3000;
const runs = [1, 10, 300, 1500];
const mixes: { pattern: Pattern; title: string; runs: number[] }[] = [
    // What `update` draws lies beneath the scene, so that makes two runs and no more.
    { pattern: "beneath", title: "own drawing, then the scene", runs: [count / 2] },
    { pattern: "between", title: "own drawing between objects", runs },
    { pattern: "replaced", title: "replaced update(ctx)", runs },
    { pattern: "unreadable", title: "unreadable images", runs },
];
const pages = ["plain_alternating", "limner_alternating"];

export async function benchAlternating(browsers: Chromium[], { rounds }: Choice): Promise<Scene[]> {
    console.log(`${count} objects, half of them ordinary, in alternate runs`);
    const chosen: Chromium[] = [];
    for (const page of pages)
        chosen.push(await cheapestFor({ page, query: { pattern: "replaced", run: "300" } }, count, browsers));

    const rows = [["", "run", "loop: CPU ms", "frames/s", "limner.js: CPU ms", "frames/s", "ratio"]];
    const scenes: Scene[] = [];
    let worst = 0;
    for (const { pattern, title, runs } of mixes) {
        progress(title);
        for (const run of runs) {
            const query = { pattern, run: String(run) };
            const entrants = pages.map((page, i) => ({
                name: `${page} ${pattern} ${run}`,
                address: { page, query },
                browser: chosen[i],
            }));
            const costs = await timeInTurns(entrants, count, rounds, 0.5);
            const cpu = costs.map((cost) => cost.cpu);
            const figures = costs.flatMap((cost) => [cost.cpu.toFixed(2), cost.frames.toFixed(1)]);
            rows.push([title, String(run), ...figures, (cpu[1] / cpu[0]).toFixed(2)]);
            worst = Math.max(worst, cpu[1] / cpu[0]);
            scenes.push({
                name: `alternating: ${title}, in runs of ${run}`,
                unit: "ms of CPU a frame",
                rows: [rowOf("Canvas 2D loop", false, [cpu[0]]), rowOf("limner.js", true, [cpu[1]])],
                ratios: [{ name: "limner.js over the loop", value: cpu[1] / cpu[0], better: "lower" }],
            });
        }
    }
    printTable(rows);
    console.log(`  The loop's compositing is ${chosen[0].name}, and limner.js's ${chosen[1].name}`);
    console.log(`  At worst, limner.js uses ${worst.toFixed(2)} times the CPU of the plain loop\n`);
    return scenes;
}
