// Players who keep to the rules, and note the longest that they were kept waiting.
import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { hello, letter, Reader, step, update } from "../../web/support/protocol.js";

/** A seat that is taken for the whole soak, or for a short visit. */
export class Player {
    /** In milliseconds: between two answers, or for a message to arrive. */
    longestGap = 0;
    /** Why the server closed its connection, if it did. */
    fate;

    constructor(url, address) {
        this.socket = new WebSocket(url, { headers: { "X-Forwarded-For": address } });
        this.socket.on("error", (error) => (this.fate ??= error.message));
        this.socket.on("close", (code, reason) => (this.fate ??= `${code} ${reason}`));
    }

    /** Resolves once the first packet has come. */
    async start(greeting) {
        const ended = once(this.socket, "close").then(() => assert.fail(`a player was refused: ${this.fate}`));
        ended.catch(() => {});
        const first = once(this.socket, "message");
        if (greeting) this.socket.once("open", () => this.socket.send(Buffer.from(greeting)));
        await Promise.race([first, ended]);
        return this;
    }

    noteNews() {
        const now = performance.now();
        this.longestGap = Math.max(this.longestGap, now - (this.heardAt ?? now));
        this.heardAt = now;
    }

    leave() {
        clearInterval(this.timer);
        assert.equal(this.fate, undefined, "a player was cut off");
        this.socket.close(1000);
    }
}

/** At /play. It pings with each update, and only an echo counts as news, so a gap in either direction shows. */
export async function joinRoom(url, address, game) {
    const player = new Player(url, address);
    Object.assign(player, { sent: 0, heard: new Map() });
    let [packets, received, turn] = [0, 0, 0];
    player.socket.on("message", (packet) => {
        if (packets++ === 0) return;
        const reader = new Reader(packet);
        const [parts] = reader.list(3, "whole");
        if (parts & 2) {
            reader.list(2, "whole");
            player.noteNews();
        }
        if (parts & 4) reader.whole();
        if (!(parts & 8)) return;
        const letters = reader.bytes();
        received += letters.length;
        if (!player.listens) return;
        for (const { name, player: from, numbers } of new Reader(letters).letters()) {
            if (name !== "count" || numbers[0] !== (player.heard.get(from) ?? 0)) continue;
            player.heard.set(from, numbers[0] + 1);
            player.longestGap = Math.max(player.longestGap, performance.now() - numbers[1]);
        }
    });
    await player.start(hello({ game }));
    player.timer = setInterval(() => {
        const own =
            game === "relay"
                ? { clock: 50 * turn, cast: turn ? step.change({ x: turn % 2 ? 8 : -8 }) : step.add(1, { width: 80 }) }
                : { inputs: [[127, 0, 0, 0, 0]] };
        const speaks = player.speaks && turn % 10 === 0;
        const letters =
            speaks && letter({ kind: "message", name: "count", numbers: [player.sent++, performance.now()] });
        player.socket.send(Buffer.from(update({ ping: turn++, received, letters, ...own })));
    }, 50);
    return player;
}

/** On the JSON protocol. Only its own moves count as news. */
export async function joinWorld(url, address) {
    const player = new Player(url, address);
    let own;
    player.socket.on("message", (message) => {
        own ??= `{"type":"playerMoved","id":${JSON.parse(message).playerId},`;
        if (message.indexOf(own) === 0) player.noteNews();
    });
    await player.start();
    player.timer = setInterval(() => player.socket.send('{"type":"move","x":10,"y":10}'), 50);
    return player;
}
