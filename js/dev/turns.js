// The loop of a game that is recorded, replayed or tested. Its turns are ticks, but they go on while the game is not
// running, since timers and the player do. Each is a task of its own, so that what the game awaits happens between the
// same two however many a frame has.
import { describe } from "../api/checks";
import { Display, Random, report, script } from "../api/generated/bindings";
import { isRunning, stage, tick, useDriver } from "../browser/stage";
import { breathe, passTime, stopClock } from "./clock";
import { awaitLoads, isLoading, watchLoads } from "./loads";
import { announce } from "./panel";
import { beginTick, enact, endTick, recorder, startRecorder, takeInput } from "./recorder";
let spare;
export const turnHooks = {
    /** The world that keeps the time while no display has the page. Math.random() is its own, so digests cover it. */
    idleWorld: () => (spare ??= new Display({ headless: true, tickRate: 50 })),
};
const currentWorld = () => stage?.display ?? turnHooks.idleWorld();
/** Whether the ticks are turn()'s, and whether they wait to be asked for. */
export let driven = false;
let manual = false;
/** The turns that the last frame started, until they are over. */
let turning;
/** False, and nothing done, once a replay is over. */
export async function turn() {
    if (isLoading())
        await awaitLoads(); // else it is in time for this frame
    if (recorder.over)
        return false;
    const happenings = beginTick();
    if (recorder.over)
        return false;
    if (happenings.length > 0) {
        await enact(happenings);
        await awaitLoads();
    }
    passTime(1000 / Math.round(1 / currentWorld().deltaTime));
    if (stage && isRunning)
        tick(stage, true);
    stage?.runner.endTicks();
    endTick(currentWorld(), !isRunning);
    await breathe();
    return true;
}
async function turns(count) {
    while (count-- > 0 && !manual && (await turn()))
        ;
}
let idleRunner;
/** The time that has passed while turns were going on. */
let unspent = 0;
function frame(seconds) {
    const runner = stage?.runner ?? (idleRunner ??= new script.Runner(turnHooks.idleWorld()));
    unspent += seconds;
    if (!manual && !recorder.over && !turning) {
        turning = turns(runner.beginFrame(unspent)).finally(() => (turning = undefined));
        unspent = 0;
    }
    runner.setTimeline(!manual && !recorder.over, recorder.progress);
}
/** From now on no turn is taken unless it is asked for. */
export async function takeOver() {
    manual = true;
    stage?.runner.setTimeline(false, recorder.progress);
    await turning;
    await awaitLoads();
}
function checkedSeed(seed) {
    const isSound = Number.isSafeInteger(seed) && seed >= 0;
    if (!isSound) {
        const message = `the seed is ${describe(seed)}; expected a whole number from 0. Using 0`;
        report(message);
        announce(message, true);
    }
    return isSound ? seed : 0;
}
/** Call it before the game's own code. */
export function begin(options, isTest) {
    const { seed, record: name, replay } = options;
    driven = isTest || name !== undefined || replay !== undefined;
    manual = isTest;
    if (!driven && seed === undefined)
        return;
    let start = checkedSeed(seed ?? (isTest ? 0 : Math.floor(Math.random() * 2 ** 32)));
    if (driven) {
        const named = replay === undefined && name !== undefined ? String(name) || "game" : undefined;
        stopClock(startRecorder(start, isTest, named, replay === undefined ? undefined : String(replay)));
        start = recorder.seed;
        watchLoads();
        useDriver({ frame, input: takeInput });
    }
    const world = turnHooks.idleWorld();
    world.random = new Random(start);
    Math.random = () => world.random.next();
}
