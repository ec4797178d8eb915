// The most sprites that each engine holds at 60 frames a second, in the three scenes of bench/sprites.
//
// First every engine tries each of its renderers under each of Chromium's compositors, and keeps the pair that holds
// most. Then the engines take turns at a finer search, and the median of the rounds counts. The search goes by the
// page's own clock, so last the compositor's trace shows whether those frames reach the screen.
//
// The peers draw without multisampling. Unless the sprites spin, they also draw unfiltered, and on whole pixels where
// they can, which is cheapest for them.
import type { Choice } from "./choice";
import type { Chromium, Tab } from "./chromium";
import { checkOrbs, orbsInPicture } from "./pictures";
import { grouped, ratioOf, median, percentile99, printTable, progress, type Row, rowOf, type Scene } from "./report";
import { bestOf, remember, type SetUp, setUpsOf } from "./set_ups";

/** Frames and ticks a second. It forgives one late frame in a timing. */
const leastRate = 57.5;
const [fewest, most] = [100, 4_000_000];

interface Search {
    /** It ends when a count that holds and one that does not are within this factor. */
    precision: number;
    /** The length of a timing. */
    seconds: number;
}
const rough: Search = { precision: 1.3, seconds: 0.4 };
const fine: Search = { precision: 1.05, seconds: 0.6 };

/** The share of the least rate that the page reaches. */
async function shareReached(tab: Tab, count: number, seconds: number): Promise<number> {
    await tab.show(count, 0.1);
    const time = async (): Promise<number> => {
        const { frames, ticks } = await tab.pace(seconds);
        return Math.min(frames, ticks) / leastRate;
    };
    // Other work on the machine can only slow a page, so a miss that is not wide has a second try.
    const first = await time();
    return first >= 1 || first < 0.6 ? first : Math.max(first, await time());
}

/** Where not even `floor` holds, it gives an estimate below that. */
async function mostHeld(tab: Tab, guess: number, floor: number, { precision, seconds }: Search): Promise<number> {
    let [held, failed] = [0, Infinity];
    let count = Math.max(guess, floor);
    await tab.show(count, 0.5); // for the JIT and the shaders
    // Each move is the square of the last, so a good guess costs two timings and a bad one few more.
    for (let stride = precision; held < most && failed > held * precision; stride = Math.min(stride ** 2, 4)) {
        const share = await shareReached(tab, count, seconds);
        if (share >= 1) held = count;
        else if (count <= floor) return Math.floor(count * share);
        else failed = count;
        if (held === 0) count = Math.max(Math.ceil(failed * Math.min(1 / stride, Math.sqrt(share))), floor);
        else count = Math.floor(failed < Infinity ? Math.sqrt(held * failed) : Math.min(held * stride, most));
    }
    return held;
}

/** A set-up that cannot hold what another did needs no search. */
async function estimate(
    { browser, address, label }: SetUp,
    reference: string,
    toBeat: number,
    last = 3000,
): Promise<number> {
    const count = await browser.visit(address, async (tab) => {
        await checkOrbs(tab, orbsInPicture, label, reference);
        return mostHeld(tab, toBeat || last, Math.max(toBeat, fewest), rough);
    });
    progress(`${label}: about ${grouped(count)}`);
    return count;
}

/** What is measured once, at the count that a set-up holds. */
function inspect({ browser, address, label }: SetUp, count: number, reference: string) {
    return browser.visitAlone(address, "screen", async (tab) => {
        await tab.show(count, 0.7);
        const peakBytes = await tab.peakBytes();
        const p99 = percentile99((await tab.pace(2)).intervals);
        const presented = await tab.presented(1);
        return { p99, peakBytes, presented, pictureDifference: await checkOrbs(tab, orbsInPicture, label, reference) };
    });
}

async function compare(scene: string, browsers: Chromium[], choice: Choice): Promise<Scene[]> {
    const [plain] = setUpsOf("plain", scene, browsers);
    const reference = `${scene} reference`;
    await plain.browser.visit(plain.address, (tab) => checkOrbs(tab, orbsInPicture, reference, reference));

    const score = (setUp: SetUp, toBeat: number, last?: number) => estimate(setUp, reference, toBeat, last);
    const entries = [];
    for (const engine of choice.only)
        entries.push({
            ...(await bestOf(setUpsOf(engine, scene, browsers), choice, score)),
            counts: [] as number[],
        });

    // In turns, so that a machine which speeds up or slows down does so for all.
    for (let round = 1; round <= choice.rounds; ++round) {
        for (const { name, address, browser, score, counts } of entries) {
            const guess = counts.length > 0 ? median(counts) : score;
            counts.push(await browser.visit(address, (tab) => mostHeld(tab, guess, fewest, fine)));
            progress(`round ${round} of ${choice.rounds}, ${name}: ${grouped(counts[round - 1])}`);
        }
    }

    const rows: Row[] = [];
    const table = [
        [
            "",
            "renderer",
            "compositing",
            "sprites",
            "least to most",
            "99th percentile ms",
            "presented a second",
            "peak MB",
            "picture",
        ],
    ];
    for (const entry of entries) {
        const row = rowOf(entry.name, entry.ours, entry.counts);
        remember(entry, row.median);
        const { p99, presented, peakBytes, pictureDifference } = await inspect(entry, row.median, reference);
        rows.push({ ...row, p99, presented, peakBytes, pictureDifference });
        const counts = [grouped(row.median), `${grouped(row.least)} to ${grouped(row.most)}`];
        const checks = [p99.toFixed(1), presented.toFixed(1), grouped(peakBytes / 1e6), pictureDifference.toFixed(3)];
        table.push([entry.name, entry.way, entry.browser.name, ...counts, ...checks]);
    }
    printTable(table);

    const ours = rows.find((row) => row.ours);
    const [peer] = rows.filter((row) => !row.ours).sort((a, b) => b.median - a.median);
    if (peer?.median < fewest) throw Error(`no peer holds even ${fewest} sprites: is the machine busy?`);
    const ratios = ours && peer ? [ratioOf(`limner.js over ${peer.name}`, ours.median / peer.median, "higher")] : [];
    console.log();
    return [{ name: scene, unit: "sprites at 60 frames a second", rows, ratios }];
}

export function benchOrdinary(browsers: Chromium[], choice: Choice): Promise<Scene[]> {
    console.log("The most moving sprites of several images and sizes at 1280x720 and 60 frames a second");
    return compare("ordinary", browsers, choice);
}

export function benchSprites(browsers: Chromium[], choice: Choice): Promise<Scene[]> {
    console.log("The most moving 16x16 translucent orbs at 1280x720 and 60 frames a second");
    return compare("sprites", browsers, choice);
}

export function benchSpin(browsers: Chromium[], choice: Choice): Promise<Scene[]> {
    console.log("The most rotated, scaled and filtered 16x16 sprites at 1280x720 and 60 frames a second");
    return compare("spin", browsers, choice);
}
