// The time from navigation to a game's first update, in a fresh page with a cold cache.
import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Choice } from "./choice";
import type { Chromium } from "./chromium";
import { grouped, ratioOf, printTable, progress, rowOf, type Scene } from "./report";

interface Game {
    name: string;
    ours: boolean;
    /** The engine's minified classic script. */
    engine: string;
    /** The least that gives a canvas of 800x600 and a loop. It calls updated() in each update. */
    script: string;
}

const games: Game[] = [
    {
        name: "Limner",
        ours: true,
        engine: "build/web/limner.js",
        script: `const display = new Limner.Display({ width: 800, height: 600 });
            display.run(() => updated());`,
    },
    {
        name: "Limner, Limn's dialect",
        ours: true,
        engine: "build/web/limner.js",
        script: `const display = new Display();
            display.start(800, 600);
            function update() { updated(); }`,
    },
    {
        name: "KAPLAY",
        ours: false,
        engine: "bench/web/node_modules/kaplay/dist/kaplay.js",
        script: `kaplay({ width: 800, height: 600 });
            onUpdate(() => updated());`,
    },
    {
        name: "Phaser",
        ours: false,
        engine: "bench/web/node_modules/phaser/dist/phaser.min.js",
        script: `class Main extends Phaser.Scene { update() { updated(); } }
            new Phaser.Game({ type: Phaser.AUTO, width: 800, height: 600, scene: Main });`,
    },
];

/** Neither adds latency. */
const networks = [
    { name: "loopback", bytesPerSecond: undefined },
    { name: "10 Mbit/s", bytesPerSecond: 10e6 / 8 },
];

/** performance.now() counts from the start of the navigation. */
const pageOf = ({ script }: Game): string => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
    <body><script>function updated() { updated = () => {}; console.info("first update", performance.now()); }</script>
    <script src="engine.js"></script><script>${script}</script>`;

/** Serves the nth game at /n/. Each file is gzipped beforehand, so that compressing it is not timed. */
async function serveGames() {
    const files = new Map<string, { type: string; body: Buffer }>();
    const sizes = [];
    for (const [n, game] of games.entries()) {
        const engine = await fs.readFile(game.engine);
        const body = gzipSync(engine);
        files.set(`/${n}/`, { type: "text/html", body: gzipSync(pageOf(game)) });
        files.set(`/${n}/engine.js`, { type: "text/javascript", body });
        sizes.push({ raw: engine.length, gzipped: body.length });
    }
    const server = http.createServer((request, response) => {
        const file = files.get(request.url ?? "");
        if (!file) return void response.writeHead(404).end();
        response.writeHead(200, { "content-type": file.type, "content-encoding": "gzip" }).end(file.body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, sizes, close: () => server.close() };
}

/** In milliseconds. The page announces it, since polling would take CPU time from the page. */
async function timeStart(browser: Chromium, url: string, bytesPerSecond?: number): Promise<number> {
    const page = await browser.newPage();
    try {
        if (bytesPerSecond) {
            const devTools = await page.context().newCDPSession(page);
            const speeds = { downloadThroughput: bytesPerSecond, uploadThroughput: bytesPerSecond };
            await devTools.send("Network.enable");
            await devTools.send("Network.emulateNetworkConditions", { offline: false, latency: 0, ...speeds });
        }
        await sleep(200); // until the last page has gone, and this one's process has started
        const [message] = await Promise.race([
            Promise.all([
                page.waitForEvent("console", (message) => message.text().startsWith("first update ")),
                page.goto(url),
            ]),
            new Promise<never>((_, reject) => page.on("pageerror", reject)),
        ]);
        return Number(message.text().split(" ").at(-1));
    } finally {
        await page.close();
    }
}

export async function benchStart(browsers: Chromium[], { rounds }: Choice): Promise<Scene[]> {
    const visits = 2 * rounds - 1;
    console.log(`Starting: from navigation to the first update, the median of ${visits} fresh pages`);
    const server = await serveGames();
    const time = (browser: Chromium, game: number, bytesPerSecond?: number): Promise<number> =>
        timeStart(browser, `${server.url}${game}/`, bytesPerSecond).catch((error: Error) =>
            Promise.reject(Error(`${games[game].name} did not start: ${error.message}`)),
        );

    // Each game gets the way of compositing in which it starts soonest.
    const best: Chromium[] = [];
    for (const game of games.keys()) {
        const trials = [];
        for (const browser of browsers) {
            await time(browser, game); // the first visit warms the browser up
            trials.push(await time(browser, game));
        }
        best.push(browsers[trials.indexOf(Math.min(...trials))]);
    }

    const times = networks.map(() => games.map((): number[] => []));
    for (let visit = 0; visit < visits; ++visit) {
        progress(`visit ${visit + 1} of ${visits}`);
        for (const [network, { bytesPerSecond }] of networks.entries())
            for (const turn of games.keys()) {
                const game = (turn + visit) % games.length; // so that none is always first
                times[network][game].push(await time(best[game], game, bytesPerSecond));
            }
    }
    server.close();

    const rows = times.map((all) => games.map(({ name, ours }, game) => rowOf(name, ours, all[game])));
    printTable([
        ["", "compositing", "kB", "kB gzipped", ...networks.map(({ name }) => `ms, ${name}`)],
        ...games.map(({ name }, game) => [
            name,
            best[game].name,
            ...[server.sizes[game].raw, server.sizes[game].gzipped].map((bytes) => grouped(bytes / 1000)),
            ...rows.map(
                (all) => `${grouped(all[game].median)} (${grouped(all[game].least)}-${grouped(all[game].most)})`,
            ),
        ]),
    ]);

    const scenes = networks.map(({ name }, network): Scene => {
        const [ours, peers] = [true, false].map((side) => rows[network].filter(({ ours }) => ours === side));
        const ratios = ours.flatMap((own) =>
            peers.map((peer) => {
                const [what, value] = [`${own.name} / ${peer.name}, ${name}`, own.median / peer.median];
                return ratioOf(what, value, "lower");
            }),
        );
        return { name: `starting, ${name}`, unit: "ms", rows: rows[network], ratios };
    });
    console.log();
    const sizes = games.map(({ name, ours }, game) => rowOf(name, ours, [server.sizes[game].gzipped]));
    return [...scenes, { name: "size, gzipped", unit: "bytes", rows: sizes, ratios: [] }];
}
