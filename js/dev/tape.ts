// Recording and replaying, through src/tools' Tape. All that the player does passes through here.
import { Input, type Post } from "../host/input";
import { reply } from "../host/memory";
import { download, recordingButton } from "../host/recording";
import { answer } from "../limn/core";
import { report, reportsOf } from "../limn/faults";
import { isRunning } from "../limn/frame";
import { divertInput, post } from "../limn/input";
import { addressOfFile } from "../limn/pictures";
import { currentSave, gameId } from "../limn/save";
import { breathe } from "./clock";
import { answeredBytes, answeredText, dev, standIn } from "./core";
import { blockEvents, dispatch, type PageEvent, watchEvents } from "./page_events";
import { announce, showPart } from "./panel";

/** An input for the engine, or an event for the game's own listeners. */
export type Happening = Parameters<Post> | PageEvent;

/** As in src/tools/tape.cpp. */
const longestReplay = 255 * 2 ** 20;

export let mode: "record" | "replay" | undefined;
/** What is to be done when the game has said its id. */
let start: ((id: number, isOwn: boolean) => void) | undefined;
/** What happened before then, or during a tick. A recording has a place only for what happens between two. */
let early: Happening[] | undefined = [];
let late: Parameters<Post>[] | undefined;
/** While the engine's listeners would hear again of what it has been given already. */
let echoing = false;

/** Makes a call of the Tape, and shows on the page what that reports. */
function aloud(call: () => void): void {
    for (const message of reportsOf(call)) {
        report(message);
        announce(message, true);
    }
}

export function tapeState(): { over: boolean; failed: boolean } {
    dev.readTape();
    const [over, failed] = answer(2);
    return { over: !!over, failed: !!failed };
}

/** The recording so far, as a whole file. */
export function recording(): Uint8Array<ArrayBuffer> {
    aloud(dev.readRecording);
    return answeredBytes();
}

/** The engine has no use for typed bytes, so those carry the page's events, a line of JSON for each. */
function keep(happening: Happening): void {
    if (mode !== "record") return;
    if (early) early.push(happening);
    else if (Array.isArray(happening))
        dev.keepInput(happening[0], happening[1], happening[2], happening[3] ?? 0, happening[4] ?? 0);
    else
        for (const byte of new TextEncoder().encode(`${JSON.stringify(happening)}\n`)) dev.keepInput(Input.Typed, byte);
}

function takeInput(...input: Parameters<Post>): void {
    if (mode === "replay" || echoing || input[0] === Input.Typed) return;
    if (late) return void late.push(input);
    keep(input);
    post(...input);
}

function echo(event: PageEvent): void {
    echoing = true;
    try {
        dispatch(event);
    } finally {
        echoing = false;
    }
}

/** Does what a player would have: the event, and the inputs that the engine makes of it. */
export function act(event: PageEvent, ...inputs: Parameters<Post>[]): void {
    if (mode === "replay") return;
    keep(event);
    for (const input of inputs) takeInput(...input);
    echo(event);
}

/** It cannot wait, since the game's next line may want the seed. Throws an Error that gives the cause. */
function readNow(path: string): Uint8Array {
    const address = new URL(addressOfFile(path), document.baseURI);
    if (address.protocol === "file:") throw Error("a page that is opened from disk may not read files. Serve it");
    if (address.origin !== origin) throw Error("it is on another site; expected one of this page's files");
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.overrideMimeType("text/plain; charset=x-user-defined"); // a byte in each character
    request.send();
    if (request.status !== 200) throw Error(`the server answered ${request.status}`);
    if (request.responseText.length > longestReplay) throw Error("it is past the limit of 255 MB");
    return Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
}

/** Gives the date at which it was recorded. */
export function loadReplay(path: string): number {
    mode = "replay";
    start = dev.startReplay;
    blockEvents();
    dev.nameTape(reply(path));
    let file;
    try {
        file = readNow(path);
    } catch (error) {
        aloud(() => dev.refuseReplay(reply((error as Error).message)));
        return 0;
    }
    return dev.loadReplay(reply(file));
}

export function record(name: string, date: number): void {
    mode = "record";
    start = (id, isOwn) => dev.startRecording(id, isOwn, date);
    dev.nameTape(reply(name));
    showPart(recordingButton());
    watchEvents(keep, () => download(name, recording()));
}

/** Call it before the game's own code. */
export function useTape(savesInMemory: boolean): void {
    divertInput(takeInput);
    standIn({ newSave: (id, isOwn) => dev.newTapedSave(id, isOwn, savesInMemory) });
}

function parseEvent(line: number[]): PageEvent[] {
    try {
        return [Object(JSON.parse(new TextDecoder().decode(Uint8Array.from(line))))];
    } catch {
        return []; // it is what a C++ game's player typed
    }
}

/** Gives what a replay has for this tick. */
export function beginTick(): Happening[] {
    if (early) {
        // The save is opened now, so that a recording has it even if the game reads it later. A wrong id is reported.
        const id = start && currentSave() ? gameId.value : "";
        aloud(() => start?.(reply(id), gameId.isOwn));
        const all = early;
        early = undefined;
        all.forEach(keep);
    }
    let count = 0;
    aloud(() => (count = dev.beginTick()));
    late = [];

    const happenings: Happening[] = [];
    const line: number[] = [];
    for (let i = 0; i < count; ++i) {
        dev.readInput(i);
        const [kind, which, down, x, y] = answer(5);
        if (kind !== Input.Typed) happenings.push([kind, which, !!down, x, y]);
        else if (line.push(which) && which === 10) happenings.push(...parseEvent(line.splice(0)));
    }
    return happenings;
}

/** An event was kept before the inputs that it made, but the engine hears of it before the game does. */
export async function enact(happenings: Happening[]): Promise<void> {
    let waiting: PageEvent | undefined;
    for (const next of [...happenings, undefined]) {
        if (Array.isArray(next)) {
            post(...next);
            continue;
        }
        if (waiting) {
            try {
                echo(waiting);
            } catch {
                // No recording has such an event. The digest will tell if it mattered.
            }
            await breathe();
        }
        waiting = next;
    }
}

export function endTick(): void {
    aloud(() => dev.endTick(!isRunning()));
    const inputs = late ?? [];
    late = undefined;
    for (const input of inputs) takeInput(...input);

    const { over, failed } = tapeState();
    if (!over || failed) return;
    dev.readProgress();
    const message = `${answeredText()}, each as it was recorded`;
    console.info("%s", `limner: ${message}`);
    announce(message, false);
}
