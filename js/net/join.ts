import { findRooms, joinParty, nameServer } from "./core";
import { joinNames, readOptions } from "./options";
import { Room } from "./room";
import type { JoinOptions, RoomInfo, RoomsOptions } from "./types";

/** A page may have no storage, or no room in it. Its guest is then a new one on each visit. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
    try {
        return use(localStorage);
    } catch {
        return undefined;
    }
}

/** Starts to connect. `?server=`, `?room=`, `?code=`, `?name=` and `?lag=` in the page's address override the options. */
export function join(options: JoinOptions = {}): Room {
    const choices = readOptions("Limner.join()", options, joinNames);
    // A key for each server, so that none can pass for the player at another.
    const item = `limner guest ${nameServer(choices)}`;
    const party = joinParty(choices, withStorage((storage) => storage.getItem(item)) ?? "");
    return new Room(party, choices.scene, (key) => withStorage((storage) => storage.setItem(item, key)));
}

/** The public rooms of a game. It needs no display. If it fails, its Error says why in words for a player. */
export async function rooms(options: RoomsOptions = {}): Promise<RoomInfo[]> {
    const choices = readOptions("Limner.rooms()", options, ["game", "server"]);
    const take = findRooms(choices);
    let answers;
    while ((answers = take()).length === 0) await new Promise((resolve) => setTimeout(resolve, 10));
    const [problem] = answers[0].texts;
    if (problem) throw Error(problem);
    return answers.slice(1).map(({ texts: [room, mode], numbers: [players, roomSize] }) => {
        return { room, game: choices.game, mode, players, roomSize };
    });
}
