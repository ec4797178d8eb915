// A bare WebSocket on loopback that claims an address, as a proxy would for it. It costs little, so that one process
// can fill an address's limits.
import net from "node:net";

/** A client's frame. Its mask is zeros, so the payload stands as it is. */
export function frame(payload) {
    const body = Buffer.from(payload);
    const size = body.length;
    const length =
        size < 126 ? [size] : size < 65536 ? [126, size >> 8, size] : [127, 0, 0, 0, 0, 0, size >> 16, size >> 8, size];
    length[0] |= 0x80;
    return Buffer.concat([Buffer.from([typeof payload === "string" ? 0x81 : 0x82, ...length, 0, 0, 0, 0]), body]);
}

export const requestHead = (line, address, more = "") =>
    `${line} HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Forwarded-For: ${address}\r\n${more}\r\n`;

export const dial = (port) => net.connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => {});

/** Resolves to the socket once the handshake is answered, or to nothing if it is refused. What comes is thrown away. */
export function upgrade(port, address, target) {
    const socket = dial(port);
    const key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n";
    socket.write(requestHead(`GET ${target}`, address, `Connection: Upgrade\r\nUpgrade: websocket\r\n${key}`));
    return new Promise((resolve) => {
        socket.once("data", (head) => resolve(head.includes(" 101 ") ? socket : void socket.destroy()));
        socket.once("close", () => resolve());
    });
}
