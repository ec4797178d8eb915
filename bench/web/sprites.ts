// The most sprites that each engine holds at 60 frames a second, in the scene of examples/sprites.
//
// First every engine tries each of its renderers under each of Chromium's compositors, and its picture is checked. It
// keeps the pair that holds most. Then the engines take turns at a finer search, and the median of the rounds counts.
// The search goes by the page's own clock, so last the compositor's trace shows whether those frames reach the screen.
//
// The peers draw unfiltered and without multisampling, and on whole pixels where they can, which is cheapest for them.
import type { Address, Chromium, Tab } from "./chromium";
import { checkPicture, orbsInPicture } from "./pictures";
import { grouped, median, printTable, progress, spread } from "./report";

/** The first one's picture is the reference. */
const engines = [
    { name: "Canvas 2D loop", page: "plain_sprites", renderers: ["canvas"] },
    { name: "limner.js", page: "limner_sprites", renderers: ["auto"] },
    { name: "PixiJS ParticleContainer", page: "pixi_sprites", renderers: ["webgl", "canvas"] },
    { name: "Phaser Blitter", page: "phaser_sprites", renderers: ["webgl", "canvas"] },
    { name: "LittleJS drawTile", page: "littlejs_sprites", renderers: ["webgl", "canvas"] },
];

/** Frames and ticks a second. It forgives one late frame in a timing. */
const leastRate = 57.5;
const [fewest, most] = [100, 4_000_000];

interface Search {
    /** The factor of its first move. Moves grow until the limit lies between two counts. */
    stride: number;
    /** It ends when those are within this factor. */
    precision: number;
    /** The length of a timing. */
    seconds: number;
}
const rough: Search = { stride: 2.5, precision: 1.45, seconds: 0.4 };
const fine: Search = { stride: 1.2, precision: 1.06, seconds: 0.6 };

interface Entry {
    name: string;
    renderer: string;
    address: Address;
    browser: Chromium;
    estimate: number;
    counts: number[];
}

async function holds(tab: Tab, count: number, seconds: number): Promise<boolean> {
    await tab.show(count, 0.1);
    // Other work on the machine can only slow a page, so a miss that is not wide has a second try.
    for (let tries = 0; tries < 2; ++tries) {
        const { frames, ticks } = await tab.pace(seconds);
        if (Math.min(frames, ticks) >= leastRate) return true;
        if (frames < 0.6 * leastRate) break;
    }
    return false;
}

/** It gives 0 if the page cannot hold even `floor`. */
async function mostHeld(tab: Tab, guess: number, floor: number, search: Search): Promise<number> {
    let [held, failed] = [0, Infinity];
    let count = Math.max(guess, floor);
    await tab.show(count, 0.5); // for the JIT and the shaders
    for (let { stride } = search; failed > floor && held < most && failed > held * search.precision; stride *= 1.2) {
        if (await holds(tab, count, search.seconds)) held = count;
        else failed = count;
        if (held === 0) count = Math.max(Math.round(failed / stride), floor);
        else count = Math.round(failed < Infinity ? Math.sqrt(held * failed) : Math.min(held * stride, most));
    }
    return held;
}

async function bestSetUp({ name, page, renderers }: (typeof engines)[number], browsers: Chromium[]): Promise<Entry> {
    let best: Entry | undefined;
    const reference = `${engines[0].name} ${engines[0].renderers[0]} ${browsers[0].name}`;
    for (const browser of browsers) {
        for (const renderer of renderers) {
            const address = { page, query: { renderer } };
            const label = `${name} ${renderer} ${browser.name}`;
            // A set-up that cannot hold what another did needs no search.
            const floor = best?.estimate || fewest;
            const estimate = await browser.visit(address, async (tab) => {
                await checkPicture(tab, orbsInPicture, label, reference);
                return mostHeld(tab, best?.estimate || 2000, floor, rough);
            });
            progress(`${label}: ${estimate ? "about" : "under"} ${grouped(estimate || floor)}`);
            if (!best || estimate > best.estimate) best = { name, renderer, address, browser, estimate, counts: [] };
        }
    }
    return best as Entry;
}

export async function benchSprites(browsers: Chromium[], rounds: number): Promise<void> {
    console.log("The most moving 16x16 sprites at 1280x720 and 60 frames a second");
    const entries: Entry[] = [];
    for (const engine of engines) entries.push(await bestSetUp(engine, browsers));

    // In turns, so that a machine which speeds up or slows down does so for all.
    for (let round = 1; round <= rounds; ++round) {
        progress(`round ${round} of ${rounds}`);
        for (const { address, browser, estimate, counts } of entries) {
            const guess = median([estimate, ...counts]);
            counts.push(await browser.visit(address, (tab) => mostHeld(tab, guess, fewest, fine)));
        }
    }

    const rows = [["", "renderer", "compositing", "sprites", "least to most", "presented a second"]];
    for (const { name, renderer, address, browser, counts } of entries) {
        const presented = await browser.visit(address, async (tab) => {
            await tab.show(median(counts), 0.7);
            return tab.presented(1.3);
        });
        const figures = [grouped(median(counts)), spread(counts, grouped), presented.toFixed(1)];
        rows.push([name, renderer, browser.name, ...figures]);
    }
    printTable(rows);

    const [ours] = entries.splice(1, 1);
    const peer = entries.reduce((a, b) => (median(b.counts) > median(a.counts) ? b : a));
    if (median(peer.counts) === 0) throw Error(`no peer holds even ${fewest} sprites: is the machine busy?`);
    const ratio = median(ours.counts) / median(peer.counts);
    console.log(`  limner.js holds ${ratio.toFixed(2)} times as many as the best peer, ${peer.name}\n`);
}
