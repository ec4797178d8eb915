// Times limner-server beside Colyseus and `ws`, on loopback. scripts/bench runs it, from the repository's root.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { pick, readChoice } from "../web/choice";
import { grouped, ratioOf, median, printTable, progress, rowOf, type Scene, writeResults } from "../web/report";
import { runTrial, type Trial } from "./trial";
import { rate } from "./walkers";

const seconds = 3;
const limner = ["build/bench/bin/limner-server", "--port", "0", "--threads", "1"];
const node = (name: string, ...rest: unknown[]): string[] => [
    "node",
    `build/bench_server/${name}.js`,
    ...rest.map(String),
];
const bots = (url: string, count: number, ...flags: string[]): string[] => [
    ...["build/bench/bin/limner", "bots", url, "--json", "--join-rate", "1000"],
    ...["--count", String(count), "--seconds", String(seconds), ...flags],
];
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const spread = (values: number[], spell: (value: number) => string): string =>
    `${spell(Math.min(...values))} to ${spell(Math.max(...values))}`;

/** As `limner bots --json` has it. */
type Flow = Record<"sent" | "received", { packets: number; bytes: number }>;
const packetsOf = ({ sent, received }: Flow): number => Math.min(sent.packets, received.packets);

interface Contender {
    name: string;
    count: number;
    server: string[];
}

/**
 * A player costs less on a busier core, so all are run at one count, and each at another that fills most of its core.
 * The ratios are those at the one count, which every load keeps up with.
 */
async function benchRooms(title: string, game: string, own: Contender[], rounds: number): Promise<Scene> {
    const peers = [640, 1120].map((count) => ({ name: "Colyseus", count, server: node("peers/colyseus_server") }));
    const rows = [...peers, ...own].map((row) => ({ ...row, trials: [] as Trial<Flow>[], isOwn: own.includes(row) }));
    for (let round = 1; round <= rounds; ++round)
        for (const { name, count, server, trials, isOwn } of rows) {
            progress(`${title}, round ${round}: ${name} with ${count}`);
            const load = (url: string): string[] =>
                isOwn
                    ? bots(url, count, "--game", game, "--room-size", "16")
                    : node("peers/colyseus_bots", url, count, seconds, game);
            trials.push(await runTrial<Flow>(server, load));
        }

    type Row = (typeof rows)[number];
    const players = ({ count, trials }: Row): number[] => trials.map(({ share }) => count / share);
    // A machine's speed drifts, so each round is held against the peer's best of the same round.
    const ratios = (row: Row): number[] =>
        players(row).map((each, round) => each / Math.max(players(rows[0])[round], players(rows[1])[round]));
    const each = ({ count, trials }: Row, figure: (trial: Trial<Flow>) => number): number =>
        median(trials.map(figure)) / count;
    const fixed = (ratio: number): string => ratio.toFixed(2);
    console.log(title);
    printTable([
        ["", "Players", "Updates a second", "Players a core", "", "Ratio", "", "kB a player", "MB in all"],
        ...rows.map((row) => [
            ...[row.name, grouped(row.count), each(row, ({ report }) => packetsOf(report) / seconds).toFixed(1)],
            ...[
                grouped(median(players(row))),
                spread(players(row), grouped),
                fixed(median(ratios(row))),
                spread(ratios(row), fixed),
            ],
            ...[
                each(row, ({ bytes }) => bytes / 1000).toFixed(1),
                grouped(median(row.trials.map(({ allBytes }) => allBytes / 1e6))),
            ],
        ]),
    ]);
    return {
        name: title,
        unit: "players a core",
        rows: rows.map((row) => rowOf(`${row.name} with ${grouped(row.count)}`, row.isOwn, players(row))),
        ratios: rows
            .filter(({ isOwn, count }) => isOwn && count === peers[0].count)
            .flatMap((row) => [
                ratioOf(`${row.name}'s players a core against Colyseus's`, median(ratios(row)), "higher"),
                ratioOf(
                    `${row.name}'s kB a player`,
                    each(row, ({ bytes }) => bytes / 1000),
                    "lower",
                ),
            ]),
    };
}

const atCounts = (name: string, server: string[], most: number): Contender[] =>
    [640, most].map((count) => ({ name, count, server }));

function benchRace(rounds: number): Promise<Scene> {
    const inJavaScript = atCounts("Limner in JavaScript", [...limner, "--rooms", "bench/server/rooms"], 1600);
    const inCpp = atCounts("Limner in C++", ["build/bench/bench/race_server", ...limner.slice(1)], 2400);
    return benchRooms("a race in rooms of 16", "race", [...inJavaScript, ...inCpp], rounds);
}

async function benchRanks(rounds: number): Promise<Scene> {
    progress("filling a leaderboard with 1,000,000 scores");
    const folder = await mkdtemp("build/bench_server/ranks-");
    const run = promisify(execFile)("build/bench/bench/ranks", [folder, String(rounds)]);
    const times = JSON.parse((await run.finally(() => rm(folder, { recursive: true }))).stdout) as number[][];
    const [few, many] = [0, 1].map((column) => times.map((round) => round[column]));
    const growth = median(times.map(([small, large]) => large / small));
    console.log("A player's rank and nine neighbours, in SQLite");
    printTable([
        ["Microseconds among 10,000", "Among 1,000,000", "Ratio"],
        [grouped(median(few)), grouped(median(many)), growth.toFixed(2)],
    ]);
    return {
        name: "a rank and its neighbours",
        unit: "microseconds",
        rows: [rowOf("among 10,000", true, few), rowOf("among 1,000,000", true, many)],
        ratios: [ratioOf("time at 100 times the size", growth, "lower")],
    };
}

/** The cost grows with the square of the players, so this searches for the most that one core keeps up with. */
async function mostInOneWorld(
    name: string,
    server: string[],
    first: number,
): Promise<{ count: number; share: number }> {
    let best = { count: 0, share: 0 };
    for (let count = first, tooMany = 1001; tooMany > best.count * 1.08 + 1;) {
        const load = (url: string): string[] => node("json_bots", url, count, seconds);
        const { share, report } = await runTrial<{ heard: number; dropped: number; delay: number }>(server, load);
        const holds = report.dropped === 0 && report.heard >= 0.95 * count * rate * seconds && report.delay <= 100;
        progress(`one world: ${name} with ${count} uses ${percent(share)}, and ${holds ? "keeps up" : "falls behind"}`);
        if (holds) best = { count, share };
        else tooMany = count;
        count = Math.min(2 * count, Math.round((best.count + tooMany) / 2));
    }
    return best;
}

async function benchWorld(): Promise<Scene> {
    const peer = await mostInOneWorld("ws", node("peers/ws_server"), 64);
    const own = await mostInOneWorld("Limner", limner, 256);
    console.log("One world of the JSON protocol, with 9 moves in 10 back within 100 ms");
    printTable([
        ["", "Players", "Of a core", "Ratio"],
        ["ws", grouped(peer.count), percent(peer.share), "1.0"],
        ["Limner", grouped(own.count), percent(own.share), (own.count / peer.count).toFixed(1)],
    ]);
    return {
        name: "one world of the JSON protocol",
        unit: "players",
        rows: [rowOf("ws", false, [peer.count]), rowOf("Limner", true, [own.count])],
        ratios: [ratioOf("players against those of Node's ws", own.count / peer.count, "higher")],
    };
}

async function benchArena(rounds: number): Promise<Scene> {
    const count = 1000;
    const metrics = async (url: string): Promise<string> => (await fetch(`${url}metrics`)).text();
    const rows = [["Ticks on time", "Of a core", "Updates a second", "kB a second to each"]];
    const onTime: number[] = [];
    for (let round = 1; round <= rounds; ++round) {
        progress(`one arena, round ${round}`);
        const load = (url: string): string[] => bots(url, count);
        const { share, report, probed } = await runTrial<Flow>([...limner, "--seats", String(count)], load, metrics);
        const rise = (name: string): number => {
            const [before, after] = probed.map((text) => Number(new RegExp(`^${name}\\S* (.*)`, "m").exec(text)?.[1]));
            return after - before;
        };
        const punctual = 1 - rise("limner_late_ticks_total") / rise("limner_ticks_total");
        onTime.push(100 * punctual);
        rows.push([
            ...[percent(punctual), percent(share)],
            ...[packetsOf(report), report.received.bytes / 1000].map((all) => (all / count / seconds).toFixed(1)),
        ]);
    }
    console.log("1,000 players in one arena, moving and firing");
    printTable(rows);
    return {
        name: "1,000 players in one arena",
        unit: "% of ticks on time",
        rows: [rowOf("Limner", true, onTime)],
        ratios: [ratioOf("% of ticks on time", median(onTime), "higher")],
    };
}

const parts: Record<string, (rounds: number) => Promise<Scene>> = {
    rooms: (rounds) => benchRooms("rooms of 16", "relay", atCounts("Limner", limner, 2400), rounds),
    race: benchRace,
    world: benchWorld,
    arena: benchArena,
    ranks: benchRanks,
};

async function main(): Promise<void> {
    const { parts: asked, rounds } = readChoice();
    const chosen = pick("part", asked, Object.keys(parts));
    if (availableParallelism() < 2) throw Error("a server and its load need a core each");
    const scenes: Scene[] = [];
    for (const name of chosen) scenes.push(await parts[name](rounds));
    await writeResults("server", scenes, asked.length === 0);
}

main().catch((error: Error) => {
    console.error(`bench: ${error.message}`);
    process.exit(1);
});
