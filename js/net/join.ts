import { joinParty } from "./core";
import { engine, isText } from "./engine";
import { Room } from "./room";
import type { JoinOptions } from "./types";

const texts = { game: "relay", room: "", name: "", server: "" };
const names = [...Object.keys(texts), "lag", "scene"];

/** Starts to connect. `?server=`, `?room=`, `?name=` and `?lag=` in the page's address override the options. */
export function join(options: JoinOptions = {}): Room {
    const caller = "Limner.join()";
    const given: Record<string, unknown> = { ...engine.asObject(caller, options) };
    for (const name of Object.keys(given))
        if (!names.includes(name)) engine.refuse(caller, name, `one of the options ${names.join(", ")}`);
    for (const [name, value] of new URLSearchParams(location.search))
        if (value && ["server", "room", "name", "lag"].includes(name)) given[name] = value;

    const chosen = Object.entries(texts).map(([name, fallback]) => {
        const value = given[name] ?? fallback; // prompt() may give null
        return isText(`${caller}'s ${name}`, value) ? value : fallback;
    });
    const lag = [given.lag ?? 0];
    return new Room(joinParty(chosen, engine.areNumbers(`${caller}'s lag`, lag) ? lag[0] : 0), given.scene ?? 0);
}
