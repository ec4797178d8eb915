// The ES module `limner/net`. It adds no globals.
import { useEngine } from "./engine";
import { Limner } from "./limner.mjs";

useEngine(Limner);

export { join, rooms } from "./join";
export type { Data } from "./json";
export type { Room } from "./room";
export type {
    Controls,
    JoinOptions,
    Match,
    MessageHandler,
    Player,
    RoomInfo,
    RoomsOptions,
    SendOptions,
    Shared,
    Status,
} from "./types";
