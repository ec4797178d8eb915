// Rooms of 16 in which each player's place is relayed as state, at the default 20 patches a second.
import { type Client, Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { AddressInfo } from "node:net";

const Player = schema({ x: t.float32(), y: t.float32() }, "Player");
const State = schema({ players: t.map(Player) }, "State");

class Relay extends Room {
    override maxClients = 16;
    override state = new State();

    override onCreate(): void {
        this.onMessage(0, (client, [x, y]: [number, number]) => {
            const player = this.state.players.get(client.sessionId);
            if (!player) return;
            player.x = x;
            player.y = y;
        });
    }
    override onJoin(client: Client): void {
        this.state.players.set(client.sessionId, new Player({ x: 0, y: 0 }));
    }
    override onLeave(client: Client): void {
        this.state.players.delete(client.sessionId);
    }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("relay", Relay);
await server.listen(0, "127.0.0.1");
console.log(`Listening on http://127.0.0.1:${(transport.server?.address() as AddressInfo).port}/`);
