// Times limner.js in Chromium, beside other engines and a plain Canvas 2D loop. scripts/bench runs it, from the
// repository's root.
import { benchAlternating } from "./alternating";
import { type Choice, pick, readChoice } from "./choice";
import { type Chromium, launchAll } from "./chromium";
import { benchLabels, benchLit, benchWholeGame } from "./driven";
import { benchGpu } from "./gpu/main_thread";
import { benchMemory } from "./memory";
import { profilers } from "./profile";
import { type Scene, writeResults } from "./report";
import { engines } from "./set_ups";
import { publish } from "./site";
import { benchSmallGame } from "./small_game";
import { benchOrdinary, benchSpin, benchSprites } from "./sprites";
import { benchStart } from "./start";
import { benchWorlds } from "./worlds/compare";

const parts: Record<string, (browsers: Chromium[], choice: Choice) => Promise<Scene[]>> = {
    ordinary: benchOrdinary,
    sprites: benchSprites,
    spin: benchSpin,
    lit: benchLit,
    game: benchWholeGame,
    labels: benchLabels,
    gpu: benchGpu,
    worlds: benchWorlds,
    small: benchSmallGame,
    alternating: benchAlternating,
    memory: benchMemory,
    start: benchStart,
};

async function main(): Promise<void> {
    const choice = readChoice();
    const names = pick("scene", choice.parts, Object.keys(choice.profile ? profilers : parts));
    const isComplete = choice.only.length === 0 && !choice.scene && choice.count === undefined;
    choice.only = pick("engine", choice.only, Object.keys(engines));
    const site = await publish(choice.profile);
    const browsers = await launchAll(site);
    console.log(`Chromium ${browsers[0].version}, compositing by ${browsers.map(({ name }) => name).join(" or ")}\n`);
    const scenes: Scene[] = [];
    for (const name of names) {
        if (choice.profile) await profilers[name](browsers, choice);
        else scenes.push(...(await parts[name](browsers, choice)));
    }
    if (isComplete && !choice.profile) await writeResults("web", scenes, choice.parts.length === 0);
    await Promise.all([site, ...browsers].map((each) => each.close()));
}

main().catch((error: Error) => {
    console.error(`bench: ${error.message}`);
    process.exit(1); // Playwright ends its browsers on exit
});
