// Times limner.js in Chromium, beside other engines and a plain Canvas 2D loop. scripts/bench runs it, from the
// repository's root.
import { readChoice } from "./choice";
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
    const { chosen, rounds } = readChoice(Object.keys(parts));
    const site = await publish();
    const browsers = await launchAll(site);
    console.log(`Chromium ${browsers[0].version}, compositing by ${browsers.map(({ name }) => name).join(" or ")}\n`);
    for (const name of chosen) await parts[name](browsers, rounds);
    await Promise.all([site, ...browsers].map((each) => each.close()));
}

main().catch((error: Error) => {
    console.error(`bench: ${error.message}`);
    process.exit(1); // Playwright ends its browsers on exit
});
