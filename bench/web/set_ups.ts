// The ways in which each engine can play a scene, and the choice of the best.
//
// A set-up that falls far short of its engine's best is remembered as hopeless, and not tried again until the machine,
// Chromium or the page changes, or the benchmark is run with --afresh.
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import type { Choice } from "./choice";
import type { Address, Chromium } from "./chromium";
import { siteFolder } from "./site";

const renderers = ["canvas", "webgl"];

/** By the start of their pages' names. */
export const engines: Record<string, { name: string; renderers: string[] }> = {
    plain: { name: "Canvas 2D loop", renderers: ["canvas"] },
    limner: { name: "limner.js", renderers: ["auto"] },
    pixi: { name: "PixiJS", renderers },
    phaser: { name: "Phaser", renderers },
    littlejs: { name: "LittleJS", renderers },
};

export interface SetUp {
    name: string;
    ours: boolean;
    /** Its renderer and the like. */
    way: string;
    /** Unique among all scenes. */
    label: string;
    address: Address;
    browser: Chromium;
}

/** `variants` are further ways in which a peer's page can draw the scene. */
export function setUpsOf(engine: string, scene: string, browsers: Chromium[], variants = [""]): SetUp[] {
    const { name, renderers } = engines[engine];
    const ours = engine === "limner";
    return renderers.flatMap((renderer) =>
        browsers.flatMap((browser) =>
            (ours ? [""] : variants).map((variant) => {
                const way = `${renderer} ${variant}`.trim();
                const address = { page: `${engine}_${scene}`, query: { renderer, variant } };
                return { name, ours, way, label: `${scene}, ${name}, ${way}, ${browser.name}`, address, browser };
            }),
        ),
    );
}

/** A set-up that scores less than this share of the best in the same run is hopeless. */
const hopeless = 0.6;
const memoryFile = "build/bench_web/scores.json";

/** Of what the order of an engine's set-ups depends on. */
function keyOf({ label, address, browser }: SetUp): string {
    const machine = `${os.cpus().length} ${os.cpus()[0].model} ${browser.version}`;
    const page = fs.readFileSync(`${siteFolder}/${address.page}.js`);
    return `${label}, ${createHash("sha256").update(machine).update(page).digest("hex").slice(0, 12)}`;
}

const recall = (): Record<string, { score: number; isHopeless: boolean } | undefined> =>
    fs.existsSync(memoryFile) ? JSON.parse(fs.readFileSync(memoryFile, "utf8")) : {};

export function remember(setUp: SetUp, score: number, isHopeless = false): void {
    fs.writeFileSync(memoryFile, JSON.stringify({ ...recall(), [keyOf(setUp)]: { score, isHopeless } }, null, 2));
}

/**
 * Gives the set-up with the highest score. `score` is given the best so far in this run, or 0, and the set-up's own
 * last score, if it has one. Where only one is not hopeless, that wins untried.
 */
export async function bestOf(
    setUps: SetUp[],
    { afresh }: Choice,
    score: (setUp: SetUp, toBeat: number, last?: number) => Promise<number>,
): Promise<SetUp & { score: number }> {
    const memory = afresh ? {} : recall();
    const hopeful = setUps
        .filter((setUp) => !memory[keyOf(setUp)]?.isHopeless)
        .map((setUp) => ({ setUp, last: memory[keyOf(setUp)]?.score }))
        .sort((a, b) => (b.last ?? 0) - (a.last ?? 0));
    if (hopeful.length === 1 && hopeful[0].last) return { ...hopeful[0].setUp, score: hopeful[0].last };

    const tried = [];
    let toBeat = 0;
    for (const { setUp, last } of hopeful) {
        tried.push({ ...setUp, score: await score(setUp, toBeat, last) });
        toBeat = Math.max(...tried.map(({ score }) => score));
    }
    for (const setUp of tried) remember(setUp, setUp.score, setUp.score < hopeless * toBeat);
    return tried.reduce((a, b) => (b.score > a.score ? b : a));
}
