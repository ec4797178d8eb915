// The WebAssembly module, as src/script/net/party.cpp exports it. The game's code never runs inside a call of it: what
// it has to tell is kept until it has returned.
import code from "limner-net-core";
import { doubles, onMemoryGrowth, reply, textAt, useMemory } from "../host/memory";
import { type SocketExports, socketImports, useSocketExports } from "../host/socket";
import { systemImports } from "../host/system";
import { engine } from "./engine";
import type { Choices } from "./options";

/** Each with its numbers and texts. A player is its id, score, connected and bot, and its name. */
export const enum Tidings {
    /** Its index. */
    Status,
    /** A player of the next Roster. */
    Seat,
    /** This client's id, and whether it is the host. */
    Roster,
    /** A player. */
    Join,
    Leave,
    /** A player, and what it said. */
    Chat,
    /** Its numbers and then its sender; its type and its text. */
    Message,
    /** A key and a value. */
    Value,
    /** An actor's id, jumped, hasText, isOwnBody, owner and key, then its looks; its text. */
    Show,
    /** An actor's id. */
    Hide,
    Answer,
}

export const enum Deed {
    /** Takes as a detail the tick rate, which perform() may have changed. */
    Receive,
    /** Takes looks and a text, and as details an id and whether it has jumped. */
    Offer,
    /** Takes the view, and then the controls' x, y, aim and buttons. */
    Send,
    Chat,
    Rename,
    /** Takes a Message's numbers, type and text, and as a detail its receiver. */
    Post,
    Set,
    /** Answers with a key's value. */
    Get,
    /** Answers with the ping, the delay, the bytes in and out, and the problem. */
    Inquire,
    /** Answers with the room's id and code, and then with the identity and a guest's key. */
    Describe,
    SetToken,
    Leave,
    Free,
}

export interface Heard {
    kind: Tidings;
    numbers: number[];
    texts: [string, string];
}

interface Core extends SocketExports {
    memory: WebAssembly.Memory;
    _initialize(): void;
    numbers(): number;
    giveText(index: number, size: number): void;
    join(tickRate: number): number;
    nameServer(): void;
    findRooms(): number;
    takeRooms(finder: number): void;
    act(party: number, deed: Deed, count: number, ...details: number[]): void;
}

// Both are past any limit of the protocol's, so what is cut to them is still refused, and cannot fill the memory.
const mostNumbers = 257;
const longestText = 1 << 16;

let core: Core;
let heard: Heard[] = [];
const reports: string[] = [];

function boot(): Core {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), {
        limner: {
            ...systemImports,
            ...socketImports,
            printError: (text: number, size: number) => reports.push(textAt(text, size)),
            fail(text: number, size: number): never {
                throw Error(textAt(text, size)); // the standard library's, on a fault of the engine's own
            },
            hear(kind: Tidings, at: number, count: number, ...texts: number[]): void {
                const numbers = Array.from(doubles.subarray(at >> 3, (at >> 3) + count));
                const text = (i: number): string => (texts[i + 1] ? textAt(texts[i], texts[i + 1]) : "");
                heard.push({ kind, numbers, texts: [text(0), text(2)] });
            },
        },
        env: { emscripten_notify_memory_growth: onMemoryGrowth },
        wasi_snapshot_preview1: { proc_exit: () => {} }, // abort() traps after it
    });
    const made = exports as unknown as Core;
    useMemory(made.memory);
    useSocketExports(made);
    made._initialize();
    return made;
}

/** Gives how many of the numbers it took. */
function give(texts: string[], numbers: number[]): number {
    engine.checkRoom(true);
    texts.forEach((text, index) => core.giveText(index, reply(text.slice(0, longestText))));
    const taken = numbers.slice(0, mostNumbers);
    doubles.set(taken, core.numbers() >> 3);
    return taken.length;
}

function finish<T>(result: T): T {
    heard = [];
    for (const message of reports.splice(0)) engine.report(message);
    return result;
}

function choose({ game, room, name, server, token, lag, match }: Choices, guestKey = ""): void {
    core ??= boot();
    const { mode = "", code = "", room: listed = "", roomSize = 0, rating = NaN } = match ?? {};
    give(
        [game, room, name, server, token, mode, code, listed, guestKey],
        [lag, +!!match, roomSize, rating, +!!match?.private],
    );
}

/** It gives the party's address. */
export function joinParty(choices: Choices, guestKey: string): number {
    choose(choices, guestKey);
    return finish(core.join(engine.tickRate()));
}

/** It is the same however the server's address is spelt. */
export function nameServer(choices: Choices): string {
    choose(choices);
    core.nameServer();
    return finish(heard)[0].texts[0];
}

/** It gives a function to call until that gives something: the problem, and then each room. */
export function findRooms(choices: Choices): () => Heard[] {
    choose(choices);
    const finder = finish(core.findRooms());
    return () => (core.takeRooms(finder), finish(heard));
}

export function act(
    party: number,
    deed: Deed,
    texts: string[] = [],
    numbers: number[] = [],
    ...details: number[]
): Heard[] {
    core.act(party, deed, give(texts, numbers), ...details);
    return finish(heard);
}
