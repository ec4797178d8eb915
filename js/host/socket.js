// The imports of src/socket/web/network.cpp.
import { bytes, bytesAt, ints, refuse, reply, textAt } from "./memory";
var News;
(function (News) {
    News[News["None"] = -1] = "None";
    News[News["Binary"] = 0] = "Binary";
    News[News["Text"] = 1] = "Text";
})(News || (News = {}));
const lines = new Map();
const networks = new Set();
let module;
let timer;
let shown = true;
export function useSocketExports(exports) {
    module = exports;
    for (const type of ["pagehide", "pageshow"])
        addEventListener(type, () => {
            shown = type === "pageshow";
            wake();
        });
}
/** Only events and the timer call this, so the module is never in the midst of a call. */
function wake() {
    for (const network of networks)
        module.wakeNetwork(network);
}
function watchNetwork(network, watched) {
    networks[watched ? "add" : "delete"](network);
    clearInterval(timer);
    if (networks.size > 0)
        timer = setInterval(wake, 1000);
}
function openSocket(id, url, size) {
    let socket;
    try {
        socket = new WebSocket(textAt(url, size));
    }
    catch (error) {
        return refuse(error.message); // such as ws: from a page that came by https:
    }
    const line = { socket, unsent: [], unsentBytes: 0, news: [] };
    const tell = (code, content) => {
        line.news.push([code, content]);
        wake();
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => line.unsent.splice(0).forEach((message) => socket.send(message));
    socket.onmessage = ({ data }) => data instanceof ArrayBuffer ? tell(News.Binary, new Uint8Array(data)) : tell(News.Text, "");
    socket.onclose = ({ code, reason }) => tell(code, reason);
    lines.set(id, line);
    return 0;
}
function sendMessage(id, at, size) {
    const line = lines.get(id);
    const { socket } = line;
    const message = bytes.slice(at, at + size);
    if (socket.readyState === WebSocket.CONNECTING) {
        line.unsent.push(message);
        return (line.unsentBytes += size);
    }
    if (socket.readyState === WebSocket.OPEN)
        socket.send(message);
    return socket.bufferedAmount;
}
function takeNews(id, codeAt) {
    const [code, content] = lines.get(id)?.news.shift() ?? [News.None, ""];
    ints[codeAt >> 2] = code;
    return reply(content);
}
function closeSocket(id, code, atOnce) {
    const { socket } = lines.get(id);
    lines.delete(id);
    socket.onmessage = socket.onclose = null;
    if (atOnce || socket.readyState !== WebSocket.CONNECTING)
        socket.close(code);
    else
        socket.addEventListener("open", () => socket.close(code));
}
/** For a program that has ended, which destroys nothing. Its player leaves. */
export function endSockets() {
    for (const network of networks)
        watchNetwork(network, false);
    for (const id of lines.keys())
        closeSocket(id, 1000, false);
}
/** Where a game that names no server finds one: where `limner export --server` has said, or where the page came from. */
function readOrigin() {
    const named = document.querySelector("meta[name=limner-server]")?.content;
    // An export on a player's disk has none. Only its author's own page may look for one on the same machine.
    return reply(location.origin.startsWith("http") ? named || location.origin : (named ?? location.origin));
}
/** The path keeps apart the games that share an origin. */
const storageKey = () => `limner seats ${location.pathname}`;
/** Each character of the stored text is one byte. */
function readTabStorage() {
    try {
        return reply(Uint8Array.from(sessionStorage.getItem(storageKey()) ?? "", (byte) => byte.charCodeAt(0)));
    }
    catch {
        return reply(""); // storage is blocked
    }
}
function writeTabStorage(at, size) {
    const text = Array.from(bytesAt(at, size), (byte) => String.fromCharCode(byte)).join("");
    try {
        if (text)
            sessionStorage.setItem(storageKey(), text);
        else
            sessionStorage.removeItem(storageKey());
    }
    catch {
        // Storage is blocked or full, so the next page joins as a new player.
    }
}
export const socketImports = {
    isPageShown: () => shown,
    readTabStorage,
    writeTabStorage,
    readDate: () => Date.now() / 1000,
    watchNetwork,
    readClock: () => performance.now() / 1000,
    readOrigin,
    openSocket,
    sendMessage,
    takeNews,
    closeSocket,
};
