// Times limner.js in Chromium, beside other engines and a plain Canvas 2D loop. scripts/bench runs it, from the
// repository's root.
import { parseArgs } from "node:util";
import { benchAlternating } from "./alternating";
import { type Chromium, launchAll } from "./chromium";
import { benchMemory } from "./memory";
import { publish } from "./site";
import { benchSmallGame } from "./small_game";
import { benchSprites } from "./sprites";

const parts: Record<string, (browsers: Chromium[], rounds: number) => Promise<void>> = {
    sprites: benchSprites,
    small: benchSmallGame,
    alternating: benchAlternating,
    memory: benchMemory,
};

async function main(): Promise<void> {
    const { values, positionals } = parseArgs({
        allowPositionals: true,
        // The last two are the desktop's, and come here from a run of everything.
        options: { rounds: { type: "string", default: "3" }, count: { type: "string" }, seconds: { type: "string" } },
    });
    const rounds = Number(values.rounds);
    if (!Number.isInteger(rounds) || rounds < 1 || rounds > 100)
        throw Error(`--rounds was given "${values.rounds}"; expected a whole number from 1 to 100`);
    const names = Object.keys(parts);
    const unknown = positionals.find((name) => !names.includes(name));
    if (unknown !== undefined) throw Error(`there is no part "${unknown}"; expected any of: ${names.join(" ")}`);

    const site = await publish();
    const browsers = await launchAll(site);
    console.log(`Chromium ${browsers[0].version}, compositing by ${browsers.map(({ name }) => name).join(" or ")}\n`);
    for (const name of positionals.length > 0 ? positionals : names) await parts[name](browsers, rounds);
    await Promise.all([site, ...browsers].map((each) => each.close()));
}

main().catch((error: Error) => {
    console.error(`bench: ${error.message}`);
    process.exit(1); // Playwright ends its browsers on exit
});
