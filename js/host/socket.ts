// The imports of src/socket/web/network.cpp.
import { bytes, bytesAt, ints, refuse, reply, textAt } from "./memory";

export interface SocketExports {
    wakeNetwork(network: number): void;
}

const enum News {
    None = -1,
    Binary,
    Text,
}

interface Line {
    socket: WebSocket;
    /** Until it opens. */
    unsent: Uint8Array<ArrayBuffer>[];
    unsentBytes: number;
    news: [code: number, content: Uint8Array | string][];
}

const lines = new Map<number, Line>();
const networks = new Set<number>();
let module: SocketExports;
let timer: ReturnType<typeof setInterval> | undefined;
let shown = true;

export function useSocketExports(exports: SocketExports): void {
    module = exports;
    for (const type of ["pagehide", "pageshow"])
        addEventListener(type, () => {
            shown = type === "pageshow";
            wake();
        });
}

/** Only events and the timer call this, so the module is never in the midst of a call. */
function wake(): void {
    for (const network of networks) module.wakeNetwork(network);
}

function watchNetwork(network: number, watched: boolean): void {
    networks[watched ? "add" : "delete"](network);
    clearInterval(timer);
    if (networks.size > 0) timer = setInterval(wake, 1000);
}

function openSocket(id: number, url: number, size: number): number {
    let socket: WebSocket;
    try {
        socket = new WebSocket(textAt(url, size));
    } catch (error) {
        return refuse((error as Error).message); // such as ws: from a page that came by https:
    }
    const line: Line = { socket, unsent: [], unsentBytes: 0, news: [] };
    const tell = (code: number, content: Uint8Array | string): void => {
        line.news.push([code, content]);
        wake();
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => line.unsent.splice(0).forEach((message) => socket.send(message));
    socket.onmessage = ({ data }) =>
        data instanceof ArrayBuffer ? tell(News.Binary, new Uint8Array(data)) : tell(News.Text, "");
    socket.onclose = ({ code, reason }) => tell(code, reason);
    lines.set(id, line);
    return 0;
}

function sendMessage(id: number, at: number, size: number): number {
    const line = lines.get(id) as Line;
    const { socket } = line;
    const message = bytes.slice(at, at + size);
    if (socket.readyState === WebSocket.CONNECTING) {
        line.unsent.push(message);
        return (line.unsentBytes += size);
    }
    if (socket.readyState === WebSocket.OPEN) socket.send(message);
    return socket.bufferedAmount;
}

function takeNews(id: number, codeAt: number): number {
    const [code, content] = lines.get(id)?.news.shift() ?? [News.None, ""];
    ints[codeAt >> 2] = code;
    return reply(content);
}

function closeSocket(id: number, code: number, atOnce: boolean): void {
    const { socket } = lines.get(id) as Line;
    lines.delete(id);
    socket.onmessage = socket.onclose = null;
    if (atOnce || socket.readyState !== WebSocket.CONNECTING) socket.close(code);
    else socket.addEventListener("open", () => socket.close(code));
}

/** For a program that has ended, which destroys nothing. Its player leaves. */
export function endSockets(): void {
    for (const network of networks) watchNetwork(network, false);
    for (const id of lines.keys()) closeSocket(id, 1000, false);
}

/** Where a game that names no server finds one: where `limner export --server` has said, or where the page came from. */
function readOrigin(): number {
    const named = document.querySelector<HTMLMetaElement>("meta[name=limner-server]")?.content;
    // An export on a player's disk has none. Only its author's own page may look for one on the same machine.
    return reply(location.origin.startsWith("http") ? named || location.origin : (named ?? location.origin));
}

/** The path keeps apart the games that share an origin. */
const storageKey = (): string => `limner seats ${location.pathname}`;

/** Each character of the stored text is one byte. */
function readTabStorage(): number {
    try {
        return reply(Uint8Array.from(sessionStorage.getItem(storageKey()) ?? "", (byte) => byte.charCodeAt(0)));
    } catch {
        return reply(""); // storage is blocked
    }
}

function writeTabStorage(at: number, size: number): void {
    const text = Array.from(bytesAt(at, size), (byte) => String.fromCharCode(byte)).join("");
    try {
        if (text) sessionStorage.setItem(storageKey(), text);
        else sessionStorage.removeItem(storageKey());
    } catch {
        // Storage is blocked or full, so the next page joins as a new player.
    }
}

export const socketImports = {
    isPageShown: (): boolean => shown,
    readTabStorage,
    writeTabStorage,
    readDate: (): number => Date.now() / 1000,
    watchNetwork,
    readClock: (): number => performance.now() / 1000,
    readOrigin,
    openSocket,
    sendMessage,
    takeNews,
    closeSocket,
};
