// Plays on Colyseus as `limner bots` does, and prints the same lines. Takes a URL, a count, seconds and a game.
import { Client, type Room } from "@colyseus/sdk";
import { setTimeout as sleep } from "node:timers/promises";
import { Walker, inTurns } from "../walkers";

const [url, count, seconds, game] = process.argv.slice(2);
const client = new Client(url);
const rooms: Room[] = [];
let updates = 0;
let snapshots = 0;
const walkers = Array.from({ length: Number(count) }, () => new Walker());
inTurns(walkers.length, (index) => {
    const place = walkers[index].step();
    rooms[index]?.send(0, game === "relay" ? place : walkers[index].direction);
    ++updates;
});
while (rooms.length < walkers.length) {
    const room = await client.joinOrCreate(game);
    room.onStateChange(() => ++snapshots);
    rooms.push(room);
}

console.error("Measuring");
updates = snapshots = 0;
await sleep(Number(seconds) * 1000);
console.log(JSON.stringify({ sent: { packets: updates }, received: { packets: snapshots } }));
process.exit(0);
