// The plain way to pass moves on with `ws`: each is sent to everybody as it comes. It is encoded once.
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";

const server: WebSocketServer = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
    console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}/`),
);
let joined = 0;
server.on("connection", (socket) => {
    const id = ++joined;
    socket.on("error", () => socket.terminate());
    socket.on("message", (bytes: Buffer) => {
        const { x, y } = JSON.parse(bytes.toString()) as { x: number; y: number };
        const moved = Buffer.from(JSON.stringify({ type: "playerMoved", id, x, y }));
        for (const each of server.clients) each.send(moved, { binary: false });
    });
});
