import type { Data } from "./json";
import type { Component } from "./limner.mjs";

export interface JoinOptions {
    /** The name that the server hosts it by. The default is "relay". */
    game?: string;
    /** Players who give the same one meet. */
    room?: string;
    /** Without one, "Player" and its number. */
    name?: string;
    /** Such as "ws://example.com:8080". Without one it is the page's own server, or else port 8080 of this machine. */
    server?: string;
    /** Adds a round trip of this many milliseconds, give or take a fifth, to try a game under. */
    lag?: number;
    /** Where the others' components are added. The default is 0. */
    scene?: unknown;
    /** Has the matchmaker find the room, in place of `room`, and another if that one's server goes. */
    match?: Match;
    /** A JWT from the game's backend, for a server that wants one. Without it the player is a guest. */
    token?: string;
}

/** With nothing set it is any public room of the game. */
export interface Match {
    /** Only players who give the same one meet. */
    mode?: string;
    /** Likewise. The default is as many as the game's room has seats. */
    roomSize?: number;
    /** Players whose ratings are near meet first. */
    rating?: number;
    /** Opens a room that only its code leads to. */
    private?: boolean;
    /** Joins the private room that has it. */
    code?: string;
    /** Joins that one of those that rooms() gave. */
    room?: string;
}

export type RoomsOptions = Pick<JoinOptions, "game" | "server">;

/** A public room that the matchmaker has opened. */
export interface RoomInfo {
    room: string;
    game: string;
    mode: string;
    /** With those for whom a seat is held. */
    players: number;
    roomSize: number;
}

export type Status = "connecting" | "connected" | "reconnecting" | "closed";

/** It stays the same object for as long as it is in the room. */
export interface Player {
    /** Counts from 1 in each room. */
    readonly id: number;
    readonly name: string;
    /** Only a room that is written in C++ changes it. */
    readonly score: number;
    /** False while the room keeps its seat for it. */
    readonly connected: boolean;
    readonly bot: boolean;
}

/** The game's own part of a shared component. Its owner may write `kind`, `data`, `values` and `everywhere`. */
export interface Shared {
    /** A number is a C++ game's `kind`. */
    kind: string | number;
    /** It is always an object. With `kind`, it may take up to 512 bytes as JSON. */
    data: Record<string, Data>;
    /** Eight whole numbers, which cost less than `data` if they change often. */
    values: number[];
    /** Sends it to every player, however far away. */
    everywhere: boolean;
    /** As it arrived, for a C++ game's sake. */
    readonly text: string;
    /** Null if it is the room's own. */
    readonly owner: Player | null;
    /** With `owner`, it names the component on every machine. */
    readonly id: number;
}

/** What a player asks of its body, in a room that moves it. */
export interface Controls {
    /** Each from -1 to 1. */
    x: number;
    y: number;
    /** Radians. */
    aim: number;
    /** 16 bits, each set while one of the game's buttons is down. */
    buttons: number;
}

export interface SendOptions {
    /** One player or its id, in place of all the others. */
    to?: Player | number;
    /** Up to 256, for a C++ game's `Message::numbers`. */
    numbers?: number[];
}

/** `from` is null for the room itself. */
export type MessageHandler = (data: Data, from: Player | null, numbers: number[]) => void;
export type ComponentHandler = (component: Component, shared: Shared) => void;
