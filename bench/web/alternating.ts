// Games in which ordinary objects alternate with ones that only Canvas 2D can draw, beside a plain loop that draws the
// same. Each change of sort may end one of the engine's batches, so the runs range from too short to batch to long.
//
// Both may reach 60 frames a second, where the rate tells nothing, so the ratio is of CPU time a frame, in all of
// Chromium's processes.
import { cheapestFor, type Chromium, type Cost, type Tab } from "./chromium";
import { checkPicture } from "./pictures";
import { median, printTable, progress } from "./report";
import type { Pattern } from "./scenes/mix";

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

async function timeInTurns(tabs: Tab[], rounds: number): Promise<Cost[][]> {
    const costs: Cost[][] = tabs.map(() => []);
    for (let round = 0; round < rounds; ++round) {
        for (const [i, tab] of tabs.entries()) {
            await tab.page.evaluate(() => window.stage.resume());
            await tab.show(count, round === 0 ? 0.4 : 0);
            costs[i].push(await tab.cost(0.5));
            await tab.page.evaluate(() => window.stage.pause());
        }
    }
    return costs;
}

export async function benchAlternating(browsers: Chromium[], rounds: number): Promise<void> {
    console.log(`${count} objects, half of them ordinary, in alternate runs`);
    const chosen: Chromium[] = [];
    for (const page of pages)
        chosen.push(await cheapestFor({ page, query: { pattern: "replaced", run: "300" } }, count, browsers));

    const rows = [["", "run", "loop: CPU ms", "frames/s", "limner.js: CPU ms", "frames/s", "ratio"]];
    let worst = 0;
    for (const { pattern, title, runs } of mixes) {
        progress(title);
        for (const run of runs) {
            const query = { pattern, run: String(run) };
            const open = <Result>(i: number, use: (tab: Tab) => Promise<Result>): Promise<Result> =>
                chosen[i].visit({ page: pages[i], query }, async (tab) => {
                    await checkPicture(tab, count, `${pages[i]} ${pattern} ${run}`, `${pages[0]} ${pattern} ${run}`);
                    await tab.page.evaluate(() => window.stage.pause());
                    return use(tab);
                });
            const costs = await open(0, (plain) => open(1, (ours) => timeInTurns([plain, ours], rounds)));
            const cpu = costs.map((all) => median(all.map((cost) => cost.cpu)));
            const frames = costs.map((all) => median(all.map((cost) => cost.frames)));
            const figures = cpu.flatMap((ms, i) => [ms.toFixed(2), frames[i].toFixed(1)]);
            rows.push([title, String(run), ...figures, (cpu[1] / cpu[0]).toFixed(2)]);
            worst = Math.max(worst, cpu[1] / cpu[0]);
        }
    }
    printTable(rows);
    console.log(`  The loop's compositing is ${chosen[0].name}, and limner.js's ${chosen[1].name}`);
    console.log(`  At worst, limner.js uses ${worst.toFixed(2)} times the CPU of the plain loop\n`);
}
