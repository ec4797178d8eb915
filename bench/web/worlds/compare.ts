// Paths, chasers and colliding bodies, from JavaScript. The pages play in turns, and must do about the same work.
import type { Choice } from "../choice";
import type { Chromium } from "../chromium";
import { grouped, median, printTable, ratioOf, rowOf, type Scene } from "../report";
import type { Outcome, Rig, SceneName } from "./scenes";

interface Plan {
    scene: SceneName;
    title: string;
    count: number;
    /** By name, each one's page and variant. */
    peers: Record<string, [page: string, variant?: string]>;
    /** The share by which a peer's proof may differ from Limner's. */
    tolerance: number;
}

const finders: Plan["peers"] = {
    EasyStar: ["finders", "easystar"],
    "PathFinding.js A*": ["finders", "astar"],
    "PathFinding.js jump points": ["finders", "jump"],
};
const arcade: Plan["peers"] = { "Phaser Arcade": ["phaser"] };
const plans: Plan[] = [
    { scene: "rooms", title: "paths through 512x512 cells of rooms", count: 20, peers: finders, tolerance: 0.15 },
    { scene: "rubble", title: "paths through 512x512 cells of rubble", count: 20, peers: finders, tolerance: 0.15 },
    { scene: "chasers", title: "chasers that keep apart", count: 5000, peers: arcade, tolerance: 0.3 },
    {
        scene: "bodies",
        title: "bodies that bounce off walls and each other",
        count: 2000,
        peers: arcade,
        tolerance: 0.3,
    },
];

async function compare(
    browser: Chromium,
    { scene, title, peers, tolerance, ...plan }: Plan,
    choice: Choice,
): Promise<Scene> {
    const count = choice.count ?? plan.count;
    console.log(`${grouped(count)} ${title}`);
    const contenders = Object.entries({ Limner: ["limner"], ...peers });
    const pages = contenders.map(([, [page, variant = ""]]) => ({
        page: `worlds_${page}`,
        query: { scene, variant, count: String(count) },
    }));
    const outcomes = await browser.visitAll(pages, async (tabs) => {
        const played: Outcome[][] = tabs.map(() => []);
        for (let round = 0; round <= choice.rounds; ++round)
            for (const [i, { page }] of tabs.entries())
                played[i].push(await page.evaluate(() => (window.stage as unknown as Rig).play()));
        return played.map((all) => all.slice(1)); // the first is for the JIT
    });
    const proofs = outcomes.map((all) => median(all.map(({ proof }) => proof)));
    const rows = contenders.map(([name], i) =>
        rowOf(
            name,
            i === 0,
            outcomes[i].map(({ milliseconds }) => milliseconds),
        ),
    );
    printTable([
        ["", "ms each", "mean distance"],
        ...rows.map((row, i) => [row.name, row.median.toFixed(3), proofs[i].toFixed(1)]),
    ]);
    if (proofs.some((proof) => Math.abs(proof / proofs[0] - 1) > tolerance)) throw Error("they did different work");
    const best = Math.min(...rows.slice(1).map((row) => row.median));
    const ratios = [ratioOf("speed against the fastest peer", best / rows[0].median, "higher")];
    console.log();
    return { name: `worlds ${scene}`, unit: "ms a path or a tick", rows, ratios };
}

export async function benchWorlds([browser]: Chromium[], choice: Choice): Promise<Scene[]> {
    const scenes: Scene[] = [];
    for (const plan of plans) if (plan.scene.includes(choice.scene)) scenes.push(await compare(browser, plan, choice));
    return scenes;
}
