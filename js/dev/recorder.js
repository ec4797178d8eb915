// Recording and replaying. All that the player does passes through here.
import { script } from "../api/generated/bindings";
import { stage } from "../browser/stage";
import { download, recording as recordedBytes, recordingButton, recordingHooks } from "../host/recording";
import { breathe } from "./clock";
import { blockEvents, dispatch, watchEvents } from "./page_events";
import { announce, showPart } from "./panel";
/** What Limn's dialect has to add. */
export const recorderHooks = {
    /** The name of the game's save, which is opened now, so that a recording has it even if the game reads it later. */
    openSave: () => "",
};
export let mode;
export let recorder;
/** What happened before the first tick, or during one. A recording has a place only for what happens between two. */
let early = [];
let late;
/** While the engine's listeners would hear again of what it has been given already. */
let echoing = false;
/** Makes a call of the recorder, and shows on the page what that reports. */
function aloud(call) {
    script.holdReports();
    try {
        return call();
    }
    finally {
        for (const message of script.releaseReports(true))
            announce(message, true);
    }
}
/** The recording so far, as a whole file. */
export function recording() {
    aloud(() => recorder.flush());
    return recordedBytes();
}
/** Typed bytes carry the page's events, a line of JSON for each, and so a byte that was really typed is a line too. */
function keep(happening) {
    if (mode !== "record")
        return;
    if (early)
        return void early.push(happening);
    const line = "event" in happening ? happening.event : happening.input;
    if ("input" in happening && line.type !== "typed")
        return recorder.keep(happening.input);
    for (const byte of new TextEncoder().encode(`${JSON.stringify(line)}\n`))
        recorder.keep({ type: "typed", byte });
}
export function takeInput(input) {
    if (mode === "replay" || echoing)
        return;
    if (late)
        return void late.push(input);
    keep({ input });
    stage?.input(input);
}
function echo(event) {
    echoing = true;
    try {
        dispatch(event);
    }
    finally {
        echoing = false;
    }
}
/** Does what a player would have: the event, and the inputs that the engine makes of it. */
export function act(event, ...inputs) {
    if (mode === "replay")
        return;
    keep({ event });
    inputs.forEach(takeInput);
    echo(event);
}
/** Call it before the game's own code. It gives the date at which the page's clock is to start. */
export function startRecorder(seed, isTest, name, replay) {
    recorder = new script.Recorder(seed, isTest || replay !== undefined);
    if (replay !== undefined) {
        mode = "replay";
        blockEvents();
        return aloud(() => recorder.loadReplay(replay));
    }
    const date = Date.now();
    if (name === undefined)
        return date;
    mode = "record";
    recorder.recordAs(name, date);
    recordingHooks.offer = () => { };
    showPart(recordingButton());
    watchEvents((event) => keep({ event }), () => download(name, recording()));
    return date;
}
function parseLine(line) {
    try {
        const event = Object(JSON.parse(new TextDecoder().decode(Uint8Array.from(line))));
        return [event.type === "typed" ? { input: { type: "typed", byte: Number(event.byte) } } : { event }];
    }
    catch {
        return []; // it is what a C++ game's player typed
    }
}
/** Gives what a replay has for this tick. */
export function beginTick() {
    if (early) {
        const game = mode ? recorderHooks.openSave() : "";
        aloud(() => recorder.start(game));
        const all = early;
        early = undefined;
        all.forEach(keep);
    }
    late = [];
    const line = [];
    return aloud(() => recorder.beginTick()).flatMap((input) => {
        if (input.type !== "typed")
            return [{ input }];
        return line.push(input.byte) && input.byte === 10 ? parseLine(line.splice(0)) : [];
    });
}
/** An event was kept before the inputs that it made, but the engine hears of it before the game does. */
export async function enact(happenings) {
    let waiting;
    for (const next of [...happenings, undefined]) {
        if (next && "input" in next) {
            stage?.input(next.input);
            continue;
        }
        if (waiting) {
            try {
                echo(waiting);
            }
            catch {
                // No recording has such an event. The digest will tell if it mattered.
            }
            await breathe();
        }
        waiting = next?.event;
    }
}
export function endTick(world, isStopped) {
    aloud(() => recorder.endTick(world, isStopped));
    const inputs = late ?? [];
    late = undefined;
    inputs.forEach(takeInput);
    if (!recorder.over || recorder.failed)
        return;
    const message = `${recorder.progress}, each as it was recorded`;
    console.info("%s", `limner: ${message}`);
    announce(message, false);
}
