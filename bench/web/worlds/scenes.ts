// The scenes of the benchmark of living worlds, which every engine's page plays with the same numbers. None is drawn.
import { ranges } from "../scenes/orbs";
import { query } from "../scenes/stage";

export type SceneName = "rooms" | "rubble" | "chasers" | "bodies";
export const scene = query.get("scene") as SceneName;
export const count = Number(query.get("count"));

export interface Spot {
    x: number;
    y: number;
}

export interface Outcome {
    /** For each path or tick. */
    milliseconds: number;
    /** Shows that the work was done: the paths' mean length, or how far the things have moved. */
    proof: number;
}

/** A page's `window.stage`. */
export interface Rig {
    play(): Promise<Outcome>;
}

export const TILE = 32;
export const BODY = 12;
export const SPEED = 1.5;
export const TICKS = 120;

/** 1 is a wall. `rooms` are 16 cells square with a door in most walls, and `rubble` blocks a fifth of the cells. */
export function levelOf(side: number): number[][] {
    const range = ranges(1);
    const rows = Array.from({ length: side }, () => Array<number>(side).fill(0));
    for (let y = 0; y < side; ++y) {
        for (let x = 0; x < side; ++x) {
            const isEdge = x === 0 || y === 0 || x === side - 1 || y === side - 1;
            rows[y][x] = Number(isEdge || (scene === "rubble" ? range(0, 1) < 0.2 : x % 16 === 0 || y % 16 === 0));
        }
    }
    if (scene === "rubble") return rows;
    for (let y = 0; y < side; y += 16) {
        for (let x = 0; x < side; x += 16) {
            const [across, down] = [Math.floor(range(1, 13)), Math.floor(range(1, 13))];
            if (y > 0 && range(0, 1) < 0.85) rows[y].fill(0, x + across, x + across + 2);
            if (x > 0 && range(0, 1) < 0.85) rows[y + down][x] = rows[y + down + 1][x] = 0;
        }
    }
    return rows;
}

/** Different cells at random, which can all be reached from the middle. */
export function openCells(rows: number[][], wanted: number): Spot[] {
    const side = rows.length;
    const reached = new Set([(side / 2 + 1) * side + rows[side / 2 + 1].indexOf(0, side / 2)]);
    for (const cell of reached)
        for (const next of [cell - 1, cell + 1, cell - side, cell + side])
            if (rows[Math.floor(next / side)][next % side] === 0) reached.add(next);
    const [range, cells] = [ranges(2), [...reached]];
    return Array.from({ length: wanted }, () => {
        const [cell] = cells.splice(Math.floor(range(0, cells.length)), 1);
        return { x: cell % side, y: Math.floor(cell / side) };
    });
}

/** Times `count` paths between cells all over a map of 512x512. `find` gives a path's corners, in cells. */
export function offerPaths(prepare: (rows: number[][]) => (from: Spot, to: Spot) => Spot[]): void {
    const rows = levelOf(512);
    const [find, ends] = [prepare(rows), openCells(rows, 2 * count)];
    const lengthOf = (path: Spot[]): number =>
        path.slice(1).reduce((sum, { x, y }, i) => sum + Math.hypot(x - path[i].x, y - path[i].y), 0);
    offer(() => {
        const start = performance.now();
        const paths = Array.from({ length: count }, (_, i) => find(ends[2 * i], ends[2 * i + 1]));
        const milliseconds = (performance.now() - start) / count;
        if (paths.some((path) => path.length === 0)) throw Error("a path was not found");
        return { milliseconds, proof: paths.reduce((sum, path) => sum + lengthOf(path), 0) / count };
    });
}

export interface Crowd {
    rows: number[][];
    /** Top-left corners, in pixels. A `chasers` scene has the hero first. */
    starts: (Spot & { speedX: number; speedY: number })[];
}

/** The hero paces to and fro. */
export const heroShift = (tick: number): number => Math.abs((tick % 16) - 8);

/** Times the first ticks of a new crowd. `populate` gives what runs a tick, and the things. */
export function offerCrowd(populate: (crowd: Crowd) => Promise<{ tick(n: number): void; things: Spot[] }>): void {
    const [rows, range] = [levelOf(16 * Math.ceil(Math.sqrt(count) / 10)), ranges(3)];
    const starts = openCells(rows, count + Number(scene === "chasers")).map(({ x, y }) => {
        const angle = range(0, 2 * Math.PI);
        const [speedX, speedY] = [SPEED * Math.cos(angle), SPEED * Math.sin(angle)];
        return { x: x * TILE + 6, y: y * TILE + 6, speedX, speedY };
    });
    offer(async () => {
        const { tick, things } = await populate({ rows, starts });
        const start = performance.now();
        for (let n = 0; n < TICKS; ++n) tick(n);
        const milliseconds = (performance.now() - start) / TICKS;
        const moved = things.reduce((sum, { x, y }, i) => sum + Math.hypot(x - starts[i].x, y - starts[i].y), 0);
        return { milliseconds, proof: moved / things.length };
    });
}

function offer(play: () => Outcome | Promise<Outcome>): void {
    Object.assign(window, { stage: { play: async () => play() } satisfies Rig });
}
