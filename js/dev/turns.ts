// The loop of a game that is recorded, replayed or tested. Its turns are ticks, but they go on while the game is not
// running, since timers and the player do. Each is a task of its own, so that what the game awaits happens between the
// same two however many a frame has.
import { core } from "../limn/core";
import { report, spelt } from "../limn/faults";
import { fitCanvas, isRunning, shown, tick, tickRate } from "../limn/frame";
import { breathe, passTime, stopClock } from "./clock";
import { dev, standIn } from "./core";
import { awaitLoads, isLoading, watchLoads } from "./loads";
import { ticksDue } from "./overlay";
import { announce } from "./panel";
import { beginTick, enact, endTick, loadReplay, record, tapeState, useTape } from "./tape";

export interface TestOptions {
    /** For Math.random() and the engine. A test's is 0 unless it is given. */
    seed?: number;
    /** The name under which the page offers the recording. */
    record?: string;
    /** The path of a recording to play. */
    replay?: string;
}

/** Whether the ticks are turn()'s, and whether they wait to be asked for. */
export let driven = false;
let manual = false;
/** The turns that the last frame started, until they are over. */
let turning: Promise<unknown> | undefined;

/** False, and nothing done, once a replay is over. */
export async function turn(): Promise<boolean> {
    if (isLoading()) await awaitLoads(); // else it is in time for this frame
    if (tapeState().over) return false;
    const happenings = beginTick();
    if (tapeState().over) return false;
    if (happenings.length > 0) {
        await enact(happenings);
        await awaitLoads();
    }
    passTime(1000 / tickRate);
    fitCanvas();
    if (shown && isRunning()) tick(shown, true);
    endTick();
    await breathe();
    return true;
}

async function turns(count: number): Promise<void> {
    while (count-- > 0 && !manual && (await turn()));
}

let lastTime: number | undefined;

function frame(time: number): void {
    if (manual || tapeState().over) return;
    requestAnimationFrame(frame);
    if (turning) return;
    const seconds = lastTime === undefined ? 0.5 / tickRate : (time - lastTime) / 1000; // as the engine's loop does
    lastTime = time;
    turning = turns(ticksDue(seconds)).finally(() => (turning = undefined));
}

/** From now on no turn is taken unless it is asked for. */
export async function takeOver(): Promise<void> {
    manual = true;
    await turning;
    await awaitLoads();
}

function useSeed(seed: unknown): void {
    const isSound = Number.isSafeInteger(seed) && (seed as number) >= 0;
    if (!isSound) {
        const message = `the seed is ${spelt(seed)}; expected a whole number from 0. Using 0`;
        report(message);
        announce(message, true);
    }
    dev.seed(isSound ? (seed as number) : 0);
    Math.random = () => dev.random();
}

/** Call it before the game's own code. */
export function begin(options: TestOptions, isTest: boolean): void {
    const { seed, record: name, replay } = options;
    driven = isTest || name !== undefined || replay !== undefined;
    manual = isTest;
    if (driven || seed !== undefined) useSeed(seed ?? (isTest ? 0 : Math.floor(Math.random() * 2 ** 32)));
    if (!driven) return;

    useTape(isTest || replay !== undefined);
    const date = replay === undefined ? Date.now() : loadReplay(String(replay));
    if (replay === undefined && name !== undefined) record(String(name) || "game", date);
    stopClock(date);
    watchLoads();
    const { progress } = core;
    standIn({ progress: () => (manual || turning || tapeState().over ? 1 : progress()) });
    requestAnimationFrame(frame);
}
