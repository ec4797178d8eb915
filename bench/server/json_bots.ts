// Moves so many players in one world of the JSON protocol. Takes a URL, a count and seconds. One is a whole client, and
// times its own moves' way back. To parse what all the others are sent would take many cores, so they only read it.
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { inTurns, Walker } from "./walkers";

const [url, count, seconds] = process.argv.slice(2);
const { hostname: host, port } = new URL(url);
const waste = Buffer.alloc(1 << 20);

function join(): Promise<net.Socket> {
    return new Promise((resolve) => {
        const callback = (): boolean => (resolve(socket), true);
        const socket = net.connect({ host, port: Number(port), noDelay: true, onread: { buffer: waste, callback } });
        socket.on("close", () => ++dropped).on("error", () => {});
        socket.write(
            `GET / HTTP/1.1\r\nHost: ${host}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n` +
                `Sec-WebSocket-Key: ${waste.toString("base64", 0, 16)}\r\nSec-WebSocket-Version: 13\r\n\r\n`,
        );
    });
}

let dropped = 0;
let heard = 0;
let delays: number[] = [];
const sentAt = new Map<string, number>();
const sockets: net.Socket[] = [];
while (sockets.length < Number(count) - 1) sockets.push(await join());
const timer = new WebSocket(url.replace("http", "ws"));
timer.on("message", (bytes: Buffer) => {
    ++heard;
    const { x, y } = JSON.parse(bytes.toString()) as { x?: number; y?: number };
    const at = sentAt.get(`${x} ${y}`);
    if (at !== undefined && sentAt.delete(`${x} ${y}`)) delays.push(performance.now() - at);
});
await once(timer, "open");

const walkers = Array.from({ length: Number(count) }, () => new Walker());
inTurns(walkers.length, (index) => {
    const [x, y] = walkers[index].step();
    const move = JSON.stringify({ type: "move", x, y });
    if (index < sockets.length) {
        sockets[index].write(Buffer.concat([Buffer.from([0x81, 0x80 | move.length, 0, 0, 0, 0]), Buffer.from(move)]));
    } else {
        sentAt.set(`${x} ${y}`, performance.now());
        timer.send(move);
    }
});

await sleep(1000);
console.error("Measuring");
heard = 0;
delays = [];
await sleep(Number(seconds) * 1000);
delays.sort((a, b) => a - b);
console.log(JSON.stringify({ heard, dropped, delay: delays[Math.floor(delays.length * 0.9)] ?? 1e9 }));
process.exit(0);
