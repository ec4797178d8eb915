// What a game of 50 objects costs under limner.js, beside the same game as a plain Canvas 2D loop. The measure is the
// CPU time of all of Chromium's processes, so work that moves to the compositor still counts.
import type { Choice } from "./choice";
import { cheapestFor, type Chromium } from "./chromium";
import { printTable, rowOf, type Scene } from "./report";
import { orbsInGame } from "./scenes/small_game";
import { timeInTurns } from "./turns";

const games = [
    { name: "Canvas 2D loop, opaque canvas", address: { page: "plain_small_game" } },
    { name: "Canvas 2D loop, clear canvas", address: { page: "plain_small_game", query: { clear: "" } } },
    { name: "limner.js", address: { page: "limner_small_game" } },
];

export async function benchSmallGame(browsers: Chromium[], { rounds }: Choice): Promise<Scene[]> {
    console.log("A game of 50 objects");
    const entrants = [];
    for (const game of games)
        entrants.push({ ...game, browser: await cheapestFor(game.address, orbsInGame, browsers) });

    const costs = await timeInTurns(entrants, orbsInGame, 5 * rounds, 1);
    printTable([
        ["", "compositing", "CPU ms a frame", "frames a second"],
        ...entrants.map(({ name, browser }, i) => [
            name,
            browser.name,
            costs[i].cpu.toFixed(2),
            costs[i].frames.toFixed(1),
        ]),
    ]);
    const [opaque, clear] = costs.map(({ cpu }) => (costs[2].cpu / cpu).toFixed(2));
    console.log(
        `  limner.js, whose canvas is clear, uses ${clear} times the CPU of that loop, and ${opaque} of the other\n`,
    );
    return [
        {
            name: "a game of 50 objects",
            unit: "ms of CPU a frame",
            rows: games.map(({ name }, i) => rowOf(name, i === 2, [costs[i].cpu])),
            ratios: games.slice(0, 2).map(({ name }, i) => ({
                name: `limner.js over the ${name}`,
                value: costs[2].cpu / costs[i].cpu,
                better: "lower",
            })),
        },
    ];
}
