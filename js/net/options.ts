// What a game and its page's address ask of Limner.join() and Limner.rooms().
import { engine, isText, isToken } from "./engine";
import type { JoinOptions, Match } from "./types";

export type Choices = Required<Omit<JoinOptions, "match">> & { match?: Match };

type Given = Record<string, unknown>;

export const joinNames = ["game", "room", "name", "server", "lag", "scene", "match", "token"];
const matchNames = ["mode", "roomSize", "rating", "private", "code", "room"];

/** A copy, with a report for each name that is unknown. */
function named(caller: string, options: object, names: string[]): Given {
    const given: Given = { ...engine.asObject(caller, options) };
    for (const name of Object.keys(given))
        if (!names.includes(name)) engine.refuse(caller, name, `one of the options ${names.join(", ")}`);
    return given;
}

function textIn(caller: string, given: Given, name: string, fallback = ""): string {
    const value = given[name] ?? fallback; // prompt() may give null
    return isText(`${caller}'s ${name}`, value) ? value : fallback;
}

function numberIn(caller: string, given: Given, name: string): number | undefined {
    const value = [given[name]];
    return value[0] != null && engine.areNumbers(`${caller}'s ${name}`, value) ? value[0] : undefined;
}

function readMatch(caller: string, match: object): Match {
    const given = named(caller, match, matchNames);
    const [mode, code, room] = ["mode", "code", "room"].map((name) => textIn(caller, given, name));
    const [roomSize, rating] = ["roomSize", "rating"].map((name) => numberIn(caller, given, name));
    return { mode, code, room, roomSize, rating, private: !!given.private };
}

function readAddress(given: Given): void {
    for (const [name, value] of new URLSearchParams(location.search)) {
        if (!value) continue;
        if (name === "code") given.match = { code: value };
        if (name === "room") given.match = undefined;
        // Otherwise a link could send the player's token to any server.
        if (name === "server" && given.token) engine.report("?server= is ignored, since the game has a token");
        else if (["server", "room", "name", "lag"].includes(name)) given[name] = value;
    }
}

export function readOptions(caller: string, options: object, names: string[]): Choices {
    const given = named(caller, options, names);
    readAddress(given);
    const token = given.token ?? "";
    return {
        game: textIn(caller, given, "game", "relay"),
        room: textIn(caller, given, "room"),
        name: textIn(caller, given, "name"),
        server: textIn(caller, given, "server"),
        lag: numberIn(caller, given, "lag") ?? 0,
        scene: given.scene ?? 0,
        match: given.match == null ? undefined : readMatch(`${caller}'s match`, given.match),
        token: isToken(`${caller}'s token`, token) ? token : "",
    };
}
