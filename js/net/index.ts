// The ES module `limner/net`. It adds no globals.
import { useEngine } from "./engine";
import { Limner } from "./limner.mjs";

useEngine(Limner);

export { join } from "./join";
export type { Data } from "./json";
export type { Room } from "./room";
export type { Controls, JoinOptions, MessageHandler, Player, SendOptions, Shared, Status } from "./types";
