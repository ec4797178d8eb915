// Where limner.js's time goes in a scene. It makes one tick in each frame, however slow.
//
// The core is the one that ships, and its functions are named from the linker's symbol map. Each profile is kept in
// build/bench_web, for Chromium's developer tools to open.
import fs from "node:fs/promises";
import type { Choice } from "./choice";
import { type Address, type Chromium, type Tab } from "./chromium";
import type {} from "./game/player";
import { height, width } from "./game/rules";
import { period } from "./gpu/motion";
import type { Rig } from "./gpu/rig";
import { grouped, printTable } from "./report";
import type {} from "./scenes/limner";
import { coreFile } from "./site";

interface Node {
    id: number;
    callFrame: { functionName: string; url: string; lineNumber: number };
    hitCount?: number;
    children?: number[];
}

/** Functions with a smaller share of the samples are left out. */
const leastShare = 0.004;

async function nameFunctions(nodes: Node[]): Promise<void> {
    const lines = (await fs.readFile(`${coreFile}.symbols`, "utf8")).trim().split("\n");
    const symbols = new Map(lines.map((line) => [parseInt(line), line.slice(line.indexOf(":") + 1)]));
    for (const { callFrame } of nodes) {
        const { functionName, url, lineNumber } = callFrame;
        const symbol = symbols.get(Number(/^(?:wasm-function\[|\$func)(\d+)/.exec(functionName)?.[1]));
        // The map spells some signs in hexadecimal.
        if (symbol)
            callFrame.functionName = symbol.replace(/\\(\w\w)/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
        else if (url.endsWith(".js")) callFrame.functionName += ` ${url.split("/").pop()}:${lineNumber + 1}`;
    }
}

/** By name, the share of the samples in a function itself, and with what it calls. */
function sharesOf(nodes: Node[]): Map<string, { self: number; total: number }> {
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const busy = ({ callFrame, hitCount = 0 }: Node): number => (callFrame.functionName === "(idle)" ? 0 : hitCount);
    const samples = nodes.reduce((sum, node) => sum + busy(node), 0);
    const shares = new Map<string, { self: number; total: number }>();
    function visit(node: Node, callers: string[]): number {
        const name = node.callFrame.functionName;
        const share = shares.get(name) ?? { self: 0, total: 0 };
        shares.set(name, share);
        let total = busy(node) / samples;
        share.self += total;
        for (const child of node.children ?? []) total += visit(byId.get(child) as Node, [...callers, name]);
        if (!callers.includes(name)) share.total += total;
        return total;
    }
    visit(nodes[0], []);
    return shares;
}

const shorten = (name: string): string =>
    name
        .replace(/\(anonymous namespace\)::|limner::|std::__2::/g, "")
        .replace(/(?<=.)\(.*/, "")
        .slice(0, 80);

async function profile(name: string, tab: Tab, play: () => Promise<unknown>): Promise<void> {
    const session = await tab.page.context().newCDPSession(tab.page);
    await session.send("Performance.enable");
    const clocks = async (): Promise<number[]> => {
        const { metrics } = await session.send("Performance.getMetrics");
        const thread = 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
        const all = [...(await tab.cpuTimes()).values()].reduce((a, b) => a + b);
        return [await tab.page.evaluate(() => window.display.frameNo), performance.now(), thread, all];
    };
    // Sampling has a cost, so the times are from a stretch without it.
    const before = await clocks();
    await play();
    const [frames, ...spent] = (await clocks()).map((after, i) => after - before[i]);
    const [wall, thread, all] = spent.map((ms) => ms / frames);

    await session.send("Profiler.enable");
    await session.send("Profiler.setSamplingInterval", { interval: 500 });
    await session.send("Profiler.start");
    await play();
    const { profile } = await session.send("Profiler.stop");
    await nameFunctions(profile.nodes);
    const file = `build/bench_web/${name}.cpuprofile`;
    await fs.writeFile(file, JSON.stringify(profile));

    const rows = [...sharesOf(profile.nodes)]
        .filter(([, { self }]) => self >= leastShare)
        .sort(([, a], [, b]) => b.self - a.self)
        .map(([name, { self, total }]) => [
            shorten(name),
            (100 * self).toFixed(1),
            ...[self, total].map((share) => (share * thread).toFixed(2)),
        ]);
    printTable([["", "%", "ms a frame", "with what it calls"], ...rows]);
    const [wallMs, threadMs, allMs] = [wall, thread, all].map((ms) => ms.toFixed(2));
    console.log(
        `  A frame takes ${wallMs} ms. Of CPU time, the page's thread uses ${threadMs} and all Chromium ${allMs}`,
    );
    console.log(`  "(program)" is the browser's own work on that thread. The profile is ${file}\n`);
}

const profileOrbs =
    (scene: string, usualCount: number) =>
    ([browser]: Chromium[], { count = usualCount }: Choice): Promise<void> => {
        console.log(`limner.js in the scene "${scene}", with ${grouped(count)} sprites`);
        const address: Address = { page: `limner_${scene}`, query: { stepped: "" } };
        return browser.visit(address, async (tab) => {
            await tab.show(count, 2);
            await profile(scene, tab, () => tab.pace(3));
        });
    };

const profileFrames =
    (scene: string, viewport?: Address["viewport"]) =>
    ([browser]: Chromium[]): Promise<void> => {
        console.log(`Limner in the scene "${scene}"`);
        return browser.visit({ page: `limner_${scene}`, viewport }, async (tab) => {
            await tab.page.evaluate(() => window.player.warmUp(30));
            await profile(scene, tab, () => tab.page.evaluate(() => window.player.time(200)));
        });
    };

async function profileGpu([browser]: Chromium[], { scene: chosen, count = 200_000 }: Choice): Promise<void> {
    for (const scene of ["upright", "turning", "speeds", "particles"].filter((each) => each.includes(chosen))) {
        console.log(`Limner on WebGL with empty draw calls, in the scene "${scene}"`);
        await browser.visit({ page: "gpu_limner", query: { scene, count: String(count) } }, async (tab) => {
            const play = () => tab.page.evaluate((frames) => (window.stage as unknown as Rig).play(frames), period);
            await play();
            await profile(scene, tab, play);
        });
    }
}

export const profilers: Record<string, (browsers: Chromium[], choice: Choice) => Promise<void>> = {
    ordinary: profileOrbs("ordinary", 30_000),
    sprites: profileOrbs("sprites", 100_000),
    spin: profileOrbs("spin", 15_000),
    game: profileFrames("game", { width, height }),
    lit: profileFrames("lit"),
    labels: profileFrames("labels"),
    gpu: profileGpu,
};
