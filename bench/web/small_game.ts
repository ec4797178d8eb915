// What a game of 50 objects costs under limner.js, beside the same game as a plain Canvas 2D loop. The measure is the
// CPU time of all of Chromium's processes, so work that moves to the compositor still counts.
import { cheapestFor, type Chromium, type Cost } from "./chromium";
import { checkPicture } from "./pictures";
import { median, printTable, progress, spread } from "./report";
import { orbsInGame } from "./scenes/small_game";

/** Chromium gives CPU time in hundredths of a second, and these games use about a fifth of each second. */
const seconds = 2.5;

export async function benchSmallGame(browsers: Chromium[], rounds: number): Promise<void> {
    console.log("A game of 50 objects");
    const contenders = [];
    for (const [name, address] of [
        ["Canvas 2D loop, opaque canvas", { page: "plain_small_game" }],
        ["Canvas 2D loop, clear canvas", { page: "plain_small_game", query: { clear: "" } }],
        ["limner.js", { page: "limner_small_game" }],
    ] as const) {
        const browser = await cheapestFor(address, orbsInGame, browsers);
        await browser.visit(address, (tab) => checkPicture(tab, orbsInGame, name, "Canvas 2D loop, opaque canvas"));
        contenders.push({ name, address, browser, costs: [] as Cost[] });
    }

    for (let round = 1; round <= rounds; ++round) {
        progress(`round ${round} of ${rounds}`);
        for (const { address, browser, costs } of contenders) {
            await browser.visit(address, async (tab) => {
                await tab.show(orbsInGame, 1);
                costs.push(await tab.cost(seconds));
            });
        }
    }

    const cpu = contenders.map(({ costs }) => costs.map((cost) => cost.cpu));
    printTable([
        ["", "compositing", "CPU ms a frame", "least to most", "frames a second"],
        ...contenders.map(({ name, browser, costs }, i) => [
            name,
            browser.name,
            median(cpu[i]).toFixed(2),
            spread(cpu[i], (ms) => ms.toFixed(2)),
            median(costs.map(({ frames }) => frames)).toFixed(1),
        ]),
    ]);
    const [opaque, clear] = [0, 1].map((i) => (median(cpu[2]) / median(cpu[i])).toFixed(2));
    console.log(
        `  limner.js uses ${clear} times the CPU of the loop on a clear canvas, as its own is, and ${opaque} on an opaque one\n`,
    );
}
