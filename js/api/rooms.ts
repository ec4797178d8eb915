// Rooms: their players, the methods that a game overrides, and what runs one in a page.
import { bytes } from "../host/memory";
import { inNameOf, refuse } from "./checks";
import { describeThrown, reporter } from "./errors";
import { extend } from "./extend";
import { type Component, net, script } from "./generated/bindings";
import { attachmentsOf, settleNewcomers } from "./handle";
import type { ClientShims, Functions, RoomShims } from "./net_shims";
import { StorageError, storageOf } from "./storage";
import { awaits } from "./tweens";

class Seat implements net.RoomPlayer {
    readonly #room: net.Room;
    /** The player as it left. */
    #last: net.Player | null = null;

    constructor(
        room: net.Room,
        readonly id: number,
    ) {
        this.#room = room;
    }

    static close(seat: Seat): void {
        seat.#last = { ...seat.#record, connected: false, body: null };
    }

    get #record(): net.Player {
        return this.#last ?? (script.findPlayer(this.#room, this.id) as net.Player);
    }

    get name(): string {
        return this.#record.name;
    }
    set name(name) {
        inNameOf("player.name", () => script.setNameOfPlayer(this.#room, this.id, name));
    }
    get score(): number {
        return this.#last?.score ?? script.scoreOfPlayer(this.#room, this.id);
    }
    set score(score) {
        if (score % 1)
            reporter.report(
                "player.score is a whole number, so a fraction is dropped. Keep one in a property of your own",
            );
        inNameOf("player.score", () => script.setScoreOfPlayer(this.#room, this.id, score));
    }
    get team(): number {
        return this.#record.team;
    }
    set team(team) {
        inNameOf("player.team", () => script.setTeamOfPlayer(this.#room, this.id, team));
    }
    get body(): Component | null {
        return script.bodyOfPlayer(this.#room, this.id);
    }
    set body(body) {
        inNameOf("player.body", () => script.setBodyOfPlayer(this.#room, this.id, body));
        if (this.#last) body?.destroy(); // an async join() has made it too late
    }
    get connected(): boolean {
        return this.#record.connected;
    }
    get bot(): boolean {
        return this.#record.bot;
    }
    get controls(): net.Controls {
        return this.#record.controls;
    }
    get identity(): string {
        return this.#record.identity;
    }
}

function attached<T>(room: net.Room, key: unknown, make: () => T): T {
    const kept = attachmentsOf(room);
    return (kept.get(key) ?? kept.set(key, make()).get(key)) as T;
}

const newSeats = (): Map<number, Seat> => new Map();
const seatsOf = (room: net.Room): Map<number, Seat> => attached(room, Seat, newSeats);
const seatOf = (room: net.Room, id: number): Seat => seatsOf(room).get(id) as Seat;

/** Runs a call that takes a player's id. */
function forPlayer(method: string, player: unknown, call: (id: number) => void): void {
    const caller = `net.Room.${method}()`;
    inNameOf(caller, () =>
        call(player instanceof Seat ? player.id : refuse(caller, player, "one of the room's players")),
    );
}

extend(net.Room, {
    join() {},
    rejoin(player) {
        forPlayer("rejoin", player, (id) => script.rejoinAsUsual(this, id));
    },
    leave() {},
    steer() {},
    hit() {},
    update() {},
    receive() {},
    chat(from, text) {
        forPlayer("chat", from, (id) => script.chatAsUsual(this, id, text));
    },

    get storage() {
        return attached(this, StorageError, () => storageOf(this));
    },
    get players() {
        return [...seatsOf(this).values()];
    },
    player(id) {
        return seatsOf(this).get(id) ?? null;
    },
    rewind(player, judge) {
        if (typeof judge !== "function") refuse("net.Room.rewind()", judge, "a function");
        forPlayer("rewind", player, (id) => script.rewindFor(this, id, judge));
    },
    addBot(name) {
        return seatOf(
            this,
            inNameOf("net.Room.addBot()", () => script.addBotTo(this, name)),
        );
    },
    play(bot, controls) {
        forPlayer("play", bot, (id) => script.playBot(this, id, controls));
    },
    kick(player, reason) {
        forPlayer("kick", player, (id) => script.kickPlayer(this, id, reason));
    },
    send(to, message) {
        forPlayer("send", to, (id) => script.sendToPlayer(this, id, message));
    },
    broadcast(message, except) {
        if (except) forPlayer("broadcast", except, (id) => script.broadcastExcept(this, id, message));
        else inNameOf("net.Room.broadcast()", () => script.broadcastExcept(this, 0, message));
    },
} satisfies RoomShims & ThisType<net.Room>);

/** Takes what one of the game's methods has returned. */
function settle(room: net.Room, result: unknown): void {
    if (!(result instanceof Promise)) return;
    script.countUnfinishedCall(room, 1);
    result
        .catch((thrown: unknown) => {
            if (thrown instanceof StorageError) reporter.report(describeThrown(thrown));
            else script.failRoom(room, describeThrown(thrown));
        })
        .finally(() => script.countUnfinishedCall(room, -1));
}

/** A worker sets it, to tell many calls in a row from one that never returns. */
export const progress = { note: (): unknown => undefined };

export function startRooms(): void {
    script.setRoomHooks({
        join(room, id) {
            const seat = new Seat(room, id);
            seatsOf(room).set(id, seat);
            settle(room, room.join(seat));
        },
        rejoin: (room, id) => settle(room, room.rejoin(seatOf(room, id))),
        leave(room, id) {
            try {
                settle(room, room.leave(seatOf(room, id)));
            } finally {
                Seat.close(seatOf(room, id));
                seatsOf(room).delete(id);
            }
        },
        steer(room, id, body, x, y, aim, buttons, pressed) {
            const controls = Object.create(net.Controls.prototype) as net.Controls;
            controls.move = { x, y };
            controls.aim = aim;
            controls.buttons = buttons;
            controls.pressed = pressed;
            settle(room, room.steer(seatOf(room, id), body, controls));
        },
        hit: (room, id, shot, target) => settle(room, room.hit(seatOf(room, id), shot, target)),
        update(room, dt) {
            progress.note();
            settle(room, room.update(dt));
        },
        receive(room, id, message) {
            progress.note();
            settle(room, room.receive(seatOf(room, id), message));
        },
        chat: (room, id, text) => settle(room, room.chat(seatOf(room, id), text)),
    });
}

/** A maker for the core, from the game's. */
export function makerOf(caller: string, make: () => net.Room): () => net.Room {
    if (typeof make !== "function" || make.prototype instanceof net.Room)
        refuse(caller, make, "a function such as () => new MyRoom()");
    reporter.failsRoom = (thrown) => script.failRunningRoom(describeThrown(thrown));
    return () => {
        progress.note();
        const room = make();
        settleNewcomers();
        return room instanceof net.Room ? room : refuse(caller, room, "a function that returns a new net.Room");
    };
}

/** Lets all the code run that awaits what the engine has just settled. `nextTask` calls back in a task of its own. */
export function whenSettled(nextTask: (resume: () => void) => void): Promise<void> | undefined {
    if (!awaits.areDue) return undefined;
    awaits.areDue = false;
    return new Promise(nextTask);
}

extend(net.Client, {
    playAlone(make) {
        script.playAlone(this, makerOf("net.Client.playAlone()", make));
    },
} satisfies Pick<ClientShims, "playAlone"> & ThisType<net.Client>);

Object.assign(net, {
    async replay(recording, make, onStep) {
        if (!(recording instanceof Uint8Array)) refuse("net.replay()", recording, "the bytes of a recording");
        const replay = new script.RoomReplay(recording.length);
        const { address } = replay;
        bytes.set(recording, address);
        try {
            const room = replay.start(makerOf("net.replay()", make)) as ReturnType<typeof make>;
            while (replay.step()) {
                await whenSettled((resume) => setTimeout(resume));
                onStep?.(room);
            }
            if (replay.problem) throw Error(replay.problem);
            return room;
        } finally {
            replay.finish();
        }
    },
} satisfies Pick<Functions, "replay">);
