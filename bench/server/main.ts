// Times limner-server beside Colyseus and `ws`, on loopback. scripts/bench runs it, from the repository's root.
import { availableParallelism } from "node:os";
import { pick, readChoice } from "../web/choice";
import { grouped, ratioOf, median, printTable, progress, rowOf, type Scene, writeResults } from "../web/report";
import { runTrial } from "./trial";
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

/** A player costs less on a busier core, so both are run at one count, and each at another that fills most of its core. */
async function benchRooms(rounds: number): Promise<Scene> {
    const relay = (count: number) => (url: string) => bots(url, count, "--game", "relay", "--room-size", "16");
    const colyseus = (count: number) => (url: string) => node("peers/colyseus_bots", url, count, seconds);
    const rows = [
        { name: "Colyseus", count: 640, server: node("peers/colyseus_server"), load: colyseus },
        { name: "Colyseus", count: 1120, server: node("peers/colyseus_server"), load: colyseus },
        { name: "Limner", count: 640, server: limner, load: relay },
        { name: "Limner", count: 2400, server: limner, load: relay },
    ].map((row) => ({ ...row, players: [] as number[], bytes: [] as number[], flows: [] as number[] }));

    for (let round = 1; round <= rounds; ++round)
        for (const row of rows) {
            progress(`rooms of 16, round ${round}: ${row.name} with ${row.count}`);
            const { share, bytes, report } = await runTrial<Flow>(row.server, row.load(row.count));
            row.players.push(row.count / share);
            row.bytes.push(bytes / row.count / 1000);
            row.flows.push(packetsOf(report) / row.count / seconds);
        }
    // A machine's speed drifts, so each round is held against the peer's best of the same round.
    const ratios = (players: number[]): number[] =>
        players.map((each, round) => each / Math.max(rows[0].players[round], rows[1].players[round]));
    const fixed = (ratio: number): string => ratio.toFixed(2);
    console.log("Rooms of 16, relaying places");
    printTable([
        ["", "Players", "Updates a second", "Players a core", "", "Ratio", "", "kB a player"],
        ...rows.map(({ name, count, players, bytes, flows }) => [
            ...[name, grouped(count), median(flows).toFixed(1), grouped(median(players)), spread(players, grouped)],
            ...[fixed(median(ratios(players))), spread(ratios(players), fixed), median(bytes).toFixed(1)],
        ]),
    ]);
    const own = rows[2]; // at the count that its load keeps up with
    return {
        name: "rooms of 16",
        unit: "players a core",
        rows: rows.map(({ name, count, players }) =>
            rowOf(`${name} with ${grouped(count)}`, name === "Limner", players),
        ),
        ratios: [
            ratioOf("players a core against Colyseus's", median(ratios(own.players)), "higher"),
            ratioOf("kB a player", median(own.bytes), "lower"),
        ],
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
    rooms: benchRooms,
    world: benchWorld,
    arena: benchArena,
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
