// What a frame costs the main thread on WebGL, which is what limits a game that has a GPU.
//
// Every engine's draw calls are made empty, so that an emulated GPU takes no time from the page, and its uploads are
// kept. A frame is one tick and one rendering. First each page plays a smaller scene and does draw, and all must show
// the same picture.
import type { Choice } from "../choice";
import type { Address, Chromium, Tab } from "../chromium";
import { period, type SceneName } from "./motion";
import type { FrameCost, Rig } from "./rig";
import { checkPicture, orbsInPicture } from "../pictures";
import { grouped, median, ratioOf, printTable, progress, rowOf, type Scene } from "../report";

interface Contender {
    name: string;
    engine: string;
    variant?: string;
}

const limner: Contender = { name: "Limner gl", engine: "limner" };
const container: Contender = { name: "PixiJS ParticleContainer", engine: "pixi" };
const sprites: Contender = { name: "PixiJS Sprites", engine: "pixi", variant: "Sprites" };
const images: Contender = { name: "Phaser Images", engine: "phaser" };

interface Plan {
    scene: SceneName;
    title: string;
    /** In a turn. A scene that repeats is timed over its whole period. */
    frames: number;
    peers: Contender[];
    count?: number;
}

const scripted = [container, sprites, images];
const plans: Plan[] = [
    { scene: "upright", title: "upright sprites that the game moves", frames: 30, peers: scripted },
    { scene: "turning", title: "sprites that the game moves and turns", frames: 30, peers: scripted },
    { scene: "speeds", title: "sprites that move by their speeds", frames: period, peers: [container] },
    { scene: "particles", title: "particles", frames: period, peers: [container] },
    { scene: "tweens", title: "sprites that tweens move", frames: period, peers: [images], count: 10_000 },
];

/** As in pictures.ts. The peers do not smooth a turned sprite's edges, and round a faded one's colour otherwise. */
const tolerance = 0.04;

function addressOf({ engine, variant = "" }: Contender, scene: SceneName, count: number, more = {}): Address {
    return { page: `gpu_${engine}`, query: { renderer: "webgl", scene, variant, count: String(count), ...more } };
}

const play = ({ page }: Tab, frames: number): Promise<FrameCost> =>
    page.evaluate((frames) => (window.stage as unknown as Rig).play(frames), frames);

function checkDrawing(browser: Chromium, contender: Contender, scene: SceneName, first: Contender): Promise<number> {
    return browser.visit(addressOf(contender, scene, orbsInPicture, { draws: "" }), async (tab) => {
        await play(tab, scene === "particles" || scene === "tweens" ? 60 : 5);
        const [name, reference] = [contender, first].map((each) => `gpu ${scene} ${each.name}`);
        return checkPicture(tab, await tab.page.screenshot(), name, reference, tolerance);
    });
}

/** The pages are open together and play in turns, so that a machine which speeds up or slows down does so for all. */
function timeTogether(browser: Chromium, pages: Address[], frames: number, rounds: number): Promise<FrameCost[][]> {
    return browser.visitAll(pages, async (tabs) => {
        const costs: FrameCost[][] = tabs.map(() => []);
        for (const tab of tabs) await play(tab, frames); // for the JIT, and for the particles to fill up
        for (let round = 1; round <= rounds; ++round) {
            for (const [i, tab] of tabs.entries()) costs[i].push(await play(tab, frames));
            progress(`round ${round} of ${rounds}`);
        }
        return costs;
    });
}

async function compare(browser: Chromium, plan: Plan, choice: Choice): Promise<Scene> {
    const { scene, title, frames, peers } = plan;
    const count = choice.count ?? plan.count ?? 200_000;
    console.log(`${grouped(count)} ${title}, on WebGL with empty draw calls`);
    const contenders = [limner, ...peers].filter(({ engine }) => choice.only.includes(engine));
    const differences: number[] = [];
    for (const each of contenders) differences.push(await checkDrawing(browser, each, scene, contenders[0]));

    const pages = contenders.map((each) => addressOf(each, scene, count));
    const costs = await timeTogether(browser, pages, frames, choice.rounds);
    const table = [["", "main thread ms", "least to most", "draw calls", "MB uploaded", "in ms", "picture"]];
    const rows = contenders.map((each, i) => {
        const { drawCalls, uploadedBytes } = costs[i][0];
        if (drawCalls < 1) throw Error(`${each.name} made no draw call that was emptied`);
        const times = costs[i].map(({ milliseconds }) => milliseconds);
        const row = { ...rowOf(each.name, each === limner, times), pictureDifference: differences[i] };
        const spread = `${row.least.toFixed(2)} to ${row.most.toFixed(2)}`;
        const uploading = median(costs[i].map(({ uploadMilliseconds }) => uploadMilliseconds));
        const checks = [
            grouped(drawCalls),
            (uploadedBytes / 1e6).toFixed(1),
            uploading.toFixed(2),
            differences[i].toFixed(3),
        ];
        table.push([each.name, row.median.toFixed(2), spread, ...checks]);
        return row;
    });
    printTable(table);

    const rivals = contenders[0] === limner ? rows.slice(1) : [];
    const ratios = rivals.map((row) => ratioOf(`speed against ${row.name}`, row.median / rows[0].median, "higher"));
    console.log();
    return { name: `gpu ${scene}`, unit: "ms of the main thread a frame", rows, ratios };
}

export async function benchGpu(browsers: Chromium[], choice: Choice): Promise<Scene[]> {
    const browser = browsers.find(({ name }) => name === "GPU") ?? browsers[0];
    const scenes: Scene[] = [];
    for (const plan of plans) if (plan.scene.includes(choice.scene)) scenes.push(await compare(browser, plan, choice));
    return scenes;
}
