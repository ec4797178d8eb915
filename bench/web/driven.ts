// The scenes of bench/game/rules.md, bench/lit/rules.md and labels/messages.ts, in milliseconds a frame.
//
// The benchmark orders each frame itself, as soon as Chromium says that the last is composited, and each page makes one
// tick in each. So a frame's time has the tick, the drawing, the rasterising and the compositing in it, one after
// another, and no wait for a screen. Every frame must change the screen.
import type { Choice } from "./choice";
import { type Chromium, type Tab } from "./chromium";
import type {} from "./game/player";
import * as game from "./game/rules";
import { checkPicture } from "./pictures";
// prettier-ignore
import {
    grouped, ratioOf, mean, median, percentile99, printTable, progress, type Ratio, type Row, rowOf, type Scene,
} from "./report";
import { bestOf, engines, type SetUp, setUpsOf } from "./set_ups";

interface Contest {
    /** The end of its pages' names. */
    scene: string;
    title: string;
    viewport: { width: number; height: number };
    engines: string[];
    /** The engine whose picture the others must draw. */
    reference: string;
    /** In the measure of pictures.ts. */
    tolerance: number;
    /** Queries that make the reference draw a wrong picture, which the tolerance must tell from the right one. */
    mistakes?: Record<string, string>[];
    /** The ways in which a peer's page can draw it. */
    variants: string[];
}

const wholeGame: Contest = {
    scene: "game",
    title: "The whole game",
    viewport: { width: game.width, height: game.height },
    engines: Object.keys(engines),
    reference: "plain",
    tolerance: 0.02, // other ways of rounding colours give 0.005, and other enemies alone give 0.19
    variants: ["back", "baked", "tiles"],
};

const litScene: Contest = {
    scene: "lit",
    title: "The lit scene",
    viewport: { width: 1280, height: 720 },
    engines: ["limner", "pixi", "phaser"],
    reference: "limner",
    tolerance: 0.09, // the peers' shadows are hard, and their walls are lit to a fixed depth
    mistakes: [{ without: "shadows" }, { without: "bloom" }],
    variants: ["back", "tiles"],
};

const labels: Contest = {
    scene: "labels",
    title: "500 wrapped labels that change",
    viewport: { width: 1280, height: 720 },
    engines: ["limner", "phaser"],
    reference: "limner",
    tolerance: 0.9,
    variants: ["bitmap", "text"],
};

/** A round is as many frames as take about so long, within these bounds. */
const [roundSeconds, fewestFrames, mostFrames] = [4, 100, 600];

function play<Result>(
    { viewport }: Contest,
    { browser, address }: SetUp,
    use: (tab: Tab) => Promise<Result>,
): Promise<Result> {
    const query = { ...address.query, ...(browser.name !== "software" && { gpu: "" }) };
    return browser.visitAlone({ ...address, query, viewport }, "driven", use);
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
async function check(tab: Tab, { scene, tolerance }: Contest, { label }: SetUp, hits: number): Promise<number> {
    const found = await warmUp(tab, 2);
    if (found !== hits) throw Error(`${label} counts ${found} hits, and the reference ${hits}`);
    return checkPicture(tab, await tab.drivenScreenshot(), label, `${scene} reference`, tolerance);
}

/** Frames a second. One that is far behind is given up early. */
async function estimate(contest: Contest, setUp: SetUp, hits: number, toBeat: number): Promise<number> {
    const rate = await play(contest, setUp, async (tab) => {
        await check(tab, contest, setUp, hits);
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
        ...(peer ? [ratioOf(`${peer.name} over limner.js`, peer.median / ours.median, "higher")] : []),
        ratioOf("limner.js's 99th percentile over its median", ours.p99 / ours.median, "lower"),
    ];
}

/** Saves the picture that all must draw, and gives the hits. */
async function takeReference(contest: Contest, browsers: Chromium[]): Promise<number> {
    const { scene, reference, tolerance, mistakes = [] } = contest;
    const [setUp] = setUpsOf(reference, scene, browsers, ["tiles"]);
    const shoot = (name: string, query = {}) =>
        play(
            contest,
            { ...setUp, address: { ...setUp.address, query: { ...setUp.address.query, ...query } } },
            async (tab) => {
                const hits = await warmUp(tab, 2);
                const png = await tab.drivenScreenshot();
                return { hits, difference: await checkPicture(tab, png, name, `${scene} reference`, Infinity) };
            },
        );
    const { hits } = await shoot(`${scene} reference`);
    for (const query of mistakes) {
        const name = `${scene} ${Object.entries(query).flat().join(" ")}`;
        const { difference } = await shoot(name, query);
        console.log(`  A picture may differ by ${tolerance}, and ${name} differs by ${difference.toFixed(3)}`);
        if (difference <= tolerance) throw Error("a wrong picture cannot be told from the right one");
    }
    return hits;
}

async function hold(contest: Contest, browsers: Chromium[], choice: Choice): Promise<Scene[]> {
    const { scene, title, viewport, variants } = contest;
    console.log(`${title} at ${viewport.width}x${viewport.height}`);
    const hits = await takeReference(contest, browsers);

    const entries = [];
    for (const engine of choice.only.filter((engine) => contest.engines.includes(engine))) {
        const best = await bestOf(setUpsOf(engine, scene, browsers, variants), choice, (setUp, toBeat) =>
            estimate(contest, setUp, hits, toBeat),
        );
        // In a browser of its own, since a screenshot would add to the peak of memory.
        const pictureDifference = await play(contest, best, (tab) => check(tab, contest, best, hits));
        entries.push({ ...best, pictureDifference, rounds: [] as number[][], peakBytes: 0 });
    }

    for (let round = 1; round <= choice.rounds; ++round) {
        for (const entry of entries) {
            const frames = Math.min(Math.max(Math.round(roundSeconds * entry.score), fewestFrames), mostFrames);
            await play(contest, entry, async (tab) => {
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
    console.log(hits > 0 ? `  Each counted ${grouped(hits)} hits\n` : "");
    return [{ name: scene, unit: "ms a frame", rows, ratios }];
}

export const benchWholeGame = (browsers: Chromium[], choice: Choice): Promise<Scene[]> =>
    hold(wholeGame, browsers, choice);
export const benchLit = (browsers: Chromium[], choice: Choice): Promise<Scene[]> => hold(litScene, browsers, choice);
export const benchLabels = (browsers: Chromium[], choice: Choice): Promise<Scene[]> => hold(labels, browsers, choice);
