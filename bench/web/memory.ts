// Whether memory stays flat while a running game makes and destroys 1,000,000 Components. The first reading is taken
// after 100,000, when the pools have reached the size that the game needs.
import type { Chromium } from "./chromium";
import { grouped, printTable, rowOf, type Scene } from "./report";
import type {} from "./pages/limner_memory";

const marks = [100_000, 250_000, 500_000, 750_000, 1_000_000];

export async function benchMemory([browser]: Chromium[]): Promise<Scene[]> {
    console.log("Memory, with 10,000 objects alive and 2,000 replaced in a tick");
    const readings = await browser.visit({ page: "limner_memory" }, async (tab) => {
        const session = await tab.page.context().newCDPSession(tab.page);
        await tab.show(10_000, 0);
        const all = [];
        for (const mark of marks) {
            const core = await tab.page.evaluate((mark) => window.churn(2000, mark), mark);
            await session.send("HeapProfiler.collectGarbage");
            all.push({ ...core, heap: (await session.send("Runtime.getHeapUsage")).usedSize });
        }
        return all;
    });

    printTable([
        ["spawned and destroyed", "components in the core", "core kB", "JavaScript heap kB"],
        ...readings.map(({ components, bytes, heap }, i) =>
            [marks[i], components, bytes / 1000, heap / 1000].map(grouped),
        ),
    ]);
    const [first, last] = [readings[0], readings[readings.length - 1]];
    const [core, heap] = [last.bytes / first.bytes, last.heap / first.heap].map((ratio) => ratio.toFixed(2));
    console.log(`  The core ends at ${core} times its first reading, and the heap at ${heap} times\n`);
    const parts = [
        ["the core", "bytes"],
        ["the JavaScript heap", "heap"],
    ] as const;
    return [
        {
            name: "memory while 1,000,000 objects come and go",
            unit: "bytes",
            rows: parts.map(([name, key]) =>
                rowOf(
                    name,
                    true,
                    readings.map((reading) => reading[key]),
                ),
            ),
            ratios: parts.map(([name, key]) => ({
                name: `${name}, last over first`,
                value: last[key] / first[key],
                better: "lower",
            })),
        },
    ];
}
