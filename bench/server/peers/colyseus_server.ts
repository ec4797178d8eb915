// Rooms of 16, at the default 20 patches a second. `relay` passes places on, and `race` has the rules of ../race.cpp.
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

const Racer = schema({ x: t.float32(), y: t.float32(), score: t.uint32() }, "Racer");
const RaceState = schema({ racers: t.map(Racer), coinX: t.float32(), coinY: t.float32() }, "RaceState");

class Race extends Room {
    override maxClients = 16;
    override state = new RaceState({ coinX: 400, coinY: 300 });
    readonly #steering = new Map<string, { racer: InstanceType<typeof Racer>; x: number; y: number }>();

    override onCreate(): void {
        this.onMessage(0, (client, [x, y]: [number, number]) => {
            const length = Math.max(Math.hypot(x, y), 1);
            const steering = this.#steering.get(client.sessionId);
            if (!steering || !Number.isFinite(length)) return;
            steering.x = x / length;
            steering.y = y / length;
        });
        this.setSimulationInterval((ms) => this.#step(0.24 * ms), 1000 / 60);
    }
    override onJoin(client: Client): void {
        const racer = new Racer({ x: Math.random() * 768, y: Math.random() * 568, score: 0 });
        this.state.racers.set(client.sessionId, racer);
        this.#steering.set(client.sessionId, { racer, x: 0, y: 0 });
    }
    override onLeave(client: Client): void {
        this.state.racers.delete(client.sessionId);
        this.#steering.delete(client.sessionId);
    }

    #step(stride: number): void {
        const { state } = this;
        for (const { racer, x: across, y: down } of this.#steering.values()) {
            const x = (racer.x = Math.min(Math.max(racer.x + stride * across, 0), 768));
            const y = (racer.y = Math.min(Math.max(racer.y + stride * down, 0), 568));
            if (x > state.coinX + 24 || x + 32 < state.coinX || y > state.coinY + 24 || y + 32 < state.coinY) continue;
            ++racer.score;
            state.coinX = Math.random() * 776;
            state.coinY = Math.random() * 576;
        }
    }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("relay", Relay);
server.define("race", Race);
await server.listen(0, "127.0.0.1");
console.log(`Listening on http://127.0.0.1:${(transport.server?.address() as AddressInfo).port}/`);
