// How long a fresh page takes to load the engine from loopback and start its core.
import type { Chromium } from "./chromium";
import type {} from "./pages/start";
import { grouped, printTable, rowOf, type Scene } from "./report";

const visits = 7;

export async function benchStart([browser]: Chromium[]): Promise<Scene[]> {
    console.log("Starting, in a fresh page");
    const rows = [];
    for (const file of ["limner.js", "limner.mjs"]) {
        const times = [];
        while (times.length < visits)
            times.push(
                await browser.visit({ page: "start", query: { file } }, ({ page }) =>
                    page.evaluate(() => window.startMs),
                ),
            );
        rows.push(rowOf(file, true, times));
    }
    printTable([["", "ms"], ...rows.map(({ name, median }) => [name, grouped(median)])]);
    console.log();
    return [{ name: "starting", unit: "ms", rows, ratios: [] }];
}
