// The game of bench/game/rules.md, in milliseconds a frame.
//
// The benchmark orders each frame itself, as soon as Chromium says that the last is composited, and each page makes one
// tick in each. So a frame's time has the tick, the drawing, the rasterising and the compositing in it, one after
// another, and no wait for a screen. Every frame must change the screen.
import type { Choice } from "./choice";
import { type Chromium, type Tab } from "./chromium";
import type {} from "./game/player";
import { height, width } from "./game/rules";
import { checkPicture } from "./pictures";
// prettier-ignore
import {
    grouped, judge, mean, median, percentile99, printTable, progress, type Ratio, type Row, rowOf, type Scene,
} from "./report";
import { bestOf, type SetUp, setUpsOf } from "./set_ups";

/** In the measure of pictures.ts. Other ways of rounding colours give 0.005, and other enemies alone give 0.19. */
const tolerance = 0.02;
const reference = "game reference";
/** Of a peer's tile layers: see game/peer.ts. */
const variants = ["back", "baked", "tiles"];
/** A round is as many frames as take about so long, within these bounds. */
const [roundSeconds, fewestFrames, mostFrames] = [4, 100, 600];

function play<Result>({ browser, address }: SetUp, use: (tab: Tab) => Promise<Result>): Promise<Result> {
    const query = { ...address.query, ...(browser.name !== "software" && { gpu: "" }) };
    return browser.visitAlone({ ...address, query, viewport: { width, height } }, "driven", use);
}

/** Gives the hits. */
async function warmUp(tab: Tab, drawn: number): Promise<number> {
    return (await tab.drive(tab.page.evaluate((drawn) => window.player.warmUp(drawn), drawn))).result;
}

async function time(tab: Tab, frames: number): Promise<number[]> {
    const { result, shown } = await tab.drive(tab.page.evaluate((frames) => window.player.time(frames), frames));
    if (shown < frames) throw Error(`${tab.page.url()} showed only ${shown} of ${frames} frames`);
    return result;
}

/** Checks the page's hits, and gives how far its picture is from the reference. */
async function check(tab: Tab, { label }: SetUp, hits: number): Promise<number> {
    const found = await warmUp(tab, 2);
    if (found !== hits) throw Error(`${label} counts ${found} hits, and the reference ${hits}`);
    return checkPicture(tab, await tab.drivenScreenshot(), label, reference, tolerance);
}

/** Frames a second. One that is far behind is given up early. */
async function estimate(setUp: SetUp, hits: number, toBeat: number): Promise<number> {
    const rate = await play(setUp, async (tab) => {
        await check(tab, setUp, hits);
        const first = 1000 / mean(await time(tab, 2));
        return first < toBeat / 2.5 ? first : 1000 / median(await time(tab, 10));
    });
    progress(`${setUp.label}: about ${(1000 / rate).toFixed(1)} ms`);
    return rate;
}

function judgeAll(rows: Row[]): Ratio[] {
    const ours = rows.find((row) => row.ours);
    const [peer] = rows.filter((row) => !row.ours).sort((a, b) => a.median - b.median);
    if (!ours?.p99) return [];
    return [
        ...(peer ? [judge(`${peer.name} over limner.js`, peer.median / ours.median, "higher", 3)] : []),
        judge("limner.js's 99th percentile over its median", ours.p99 / ours.median, "lower", 2),
    ];
}

export async function benchWholeGame(browsers: Chromium[], choice: Choice): Promise<Scene[]> {
    console.log(`The whole game at ${width}x${height}`);
    const hits = await play(setUpsOf("plain", "game", browsers, ["tiles"])[0], async (tab) => {
        const hits = await warmUp(tab, 2);
        await checkPicture(tab, await tab.drivenScreenshot(), reference, reference, 0);
        return hits;
    });

    const entries = [];
    for (const engine of choice.only) {
        const best = await bestOf(setUpsOf(engine, "game", browsers, variants), choice, (setUp, toBeat) =>
            estimate(setUp, hits, toBeat),
        );
        // In a browser of its own, since a screenshot would add to the peak of memory.
        const pictureDifference = await play(best, (tab) => check(tab, best, hits));
        entries.push({ ...best, pictureDifference, rounds: [] as number[][], peakBytes: 0 });
    }

    for (let round = 1; round <= choice.rounds; ++round) {
        for (const entry of entries) {
            const frames = Math.min(Math.max(Math.round(roundSeconds * entry.score), fewestFrames), mostFrames);
            await play(entry, async (tab) => {
                await warmUp(tab, 15);
                entry.rounds.push(await time(tab, frames));
                entry.peakBytes = Math.max(entry.peakBytes, await tab.peakBytes());
            });
            progress(
                `round ${round} of ${choice.rounds}, ${entry.name}: ${median(entry.rounds[round - 1]).toFixed(1)} ms`,
            );
        }
    }

    const rows: Row[] = [];
    const table = [["", "renderer", "compositing", "median ms", "least to most", "mean", "99th", "peak MB", "picture"]];
    for (const { name, ours, way, browser, rounds, peakBytes, pictureDifference } of entries) {
        const all = rounds.flat();
        const row = { ...rowOf(name, ours, rounds.map(median)), p99: percentile99(all), peakBytes, pictureDifference };
        rows.push(row);
        const [middle, least, most, ...rest] = [row.median, row.least, row.most, mean(all), row.p99].map((ms) =>
            ms.toFixed(1),
        );
        const checks = [grouped(peakBytes / 1e6), pictureDifference.toFixed(3)];
        table.push([name, way, browser.name, middle, `${least} to ${most}`, ...rest, ...checks]);
    }
    printTable(table);
    const ratios = judgeAll(rows);
    console.log(`  Each counted ${grouped(hits)} hits\n`);
    return [{ name: "game", unit: "ms a frame", rows, ratios }];
}
