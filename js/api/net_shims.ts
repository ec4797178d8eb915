// The part of shims.ts that is for multiplayer. js/api/rooms.ts, fields.ts and storage.ts implement it.
import type { Component, Group, net, TileMap, World } from "./generated/bindings";

/* eslint-disable @typescript-eslint/no-explicit-any -- as with JSON.parse(), nothing checks what arrives */

/** One of a room's players. It is the same object for as long as the player stays, so a game may add to it. */
export interface RoomPlayerShims {
    readonly id: number;
    /** One line of up to 32 characters. */
    name: string;
    /** A whole number. */
    score: number;
    /** 0 is none. */
    team: number;
    /** The component that its controls steer. It is shared, and is destroyed when the player leaves. */
    body: Component | null;
    /** False while its connection is down and the room keeps its seat, and once it has left. */
    readonly connected: boolean;
    readonly bot: boolean;
    /** Its latest controls. */
    readonly controls: net.Controls;
    /** Who it is in every room: its JWT's subject, or "guest:" and a hash of its guest key. */
    readonly identity: string;
}

/**
 * A game's lasting data. A write that is confirmed is on disk. A call that fails rejects with an Error named
 * "StorageError", which ends no room: if nothing catches it, it is logged.
 */
export interface StorageShims {
    /** Gives undefined if there is no such value. */
    get<T = any>(key: string, options?: net.StorageOptions): Promise<T | undefined>;
    /** Stores anything that JSON can hold. Null or undefined removes the value. */
    set<T>(key: string, value: T, options?: net.StorageOptions): Promise<T>;
    /** Adds to a number, which starts at 0, in one atomic step, and gives the sum. */
    add(key: string, amount: number, options?: net.StorageOptions): Promise<number>;
    /**
     * Replaces a value by what `change` makes of it, in one atomic step. If another room writes it meanwhile, `change`
     * is called again with the new value. If `change` throws, the value stays as it is.
     */
    update<T = any>(key: string, change: (value: T | undefined) => T, options?: net.StorageOptions): Promise<T>;
    /** Puts a score on a leaderboard, which is public, under the player's identity and name. The answer has `own`. */
    submit(
        board: string,
        player: { identity: string; name: string },
        score: number,
        options?: net.ScoreOptions,
    ): Promise<net.Ranking>;
    ranking(board: string, options?: net.RankingOptions): Promise<net.Ranking>;
}

/** A subclass overrides the first eight methods. Any may be async. An exception from one ends that room alone. */
export interface RoomShims {
    /** A player has taken a seat. */
    join(player: net.RoomPlayer): void;
    /** Its page was reloaded. By default it gets again the messages that join() sent to it. */
    rejoin(player: net.RoomPlayer): void;
    /** It has gone for good: on purpose, or 30 seconds after its connection dropped. */
    leave(player: net.RoomPlayer): void;
    /** One tick of a player's controls, after which its body moves. The client's `steer` must move the body alike. */
    steer(player: net.RoomPlayer, body: Component, controls: net.Controls): void;
    /** A shot from launch() has touched a shared component on its player's screen. */
    hit(player: net.RoomPlayer, shot: Component, target: Component): void;
    /** The room's own work in each tick. */
    update(dt: number): void;
    /** A client's message. See accept(). */
    receive(from: net.RoomPlayer, message: net.Message): void;
    /** A line of chat, already made plain. By default everybody gets it. */
    chat(from: net.RoomPlayer, text: string): void;

    /** Its game's lasting data. */
    readonly storage: net.Storage;
    /** In the order that they joined, the dropped ones too. */
    readonly players: net.RoomPlayer[];
    /** Null if it has left. */
    player(id: number): net.RoomPlayer | null;
    /** Calls `judge` with what a player had on screen as it made its latest controls, 250 ms back at most. */
    rewind(player: net.RoomPlayer, judge: (seen: Group) => void): void;
    /** Adds a player whom the room plays, and calls join(). */
    addBot(name: string): net.RoomPlayer;
    /** One tick of a bot's controls. */
    play(bot: net.RoomPlayer, controls: net.ControlsInit): void;
    /** Makes a player or a bot leave. Its client gives the reason, and does not come back. */
    kick(player: net.RoomPlayer, reason: string): void;
    send(to: net.RoomPlayer, message: net.MessageInit): void;
    broadcast(message: net.MessageInit, except?: net.RoomPlayer | null): void;
}

export interface SharedShims {
    /** Named flags, numbers and texts, each sent only when it changes. Those of a player's body are predicted. */
    fields: Record<string, any>;
    /** Fields that only its `owner` and its `team` are sent. */
    teamFields: Record<string, any>;
    /** Fields that only its `owner` is sent. */
    ownerFields: Record<string, any>;
}

export interface ClientShims {
    /** Leaves the server, and from the next update() plays in a room that runs in this page, and pauses with the game. */
    playAlone(make: () => net.Room): void;
    /** Reads a public value of the room's storage: the game's, or that of a player in the room. A failure rejects. */
    readStored<T = any>(key: string, player?: { id: number }): Promise<T | undefined>;
    /** Reads a part of a leaderboard. A client may make five of these reads a second. A failure rejects. */
    readRanking(board: string, options?: net.RankingOptions): Promise<net.Ranking>;
}

export interface Functions {
    /** Reads a map's walls and objects for a room, and no images. It throws for a failure. */
    loadMap(world: World, path: string): TileMap;
    /** Fetches a map's files, so that a room in a page can load it. On the server it only checks the map. */
    preloadMap(path: string): Promise<void>;
    /**
     * Plays a recorded match again in a new room, and gives that room as it ends. It rejects if the room does anything
     * else than it did. `onStep` is called after each tick, and after what arrived between two.
     */
    replay<T extends net.Room>(recording: Uint8Array, make: () => T, onStep?: (room: T) => void): Promise<T>;
}
