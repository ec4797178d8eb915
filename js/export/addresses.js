// From the address by which a game names a file, to a blob: address of the copy inside the page.
import { isEmbedded, unpack } from "../page/embedded";
import { mapCssAddresses } from "./css";
const folder = new URL(".", document.baseURI);
const roots = [folder.href, new URL("/", folder).href];
/** By path. A browser that loads a file gets one blob, and a game that reads it another: see `prepared`. */
const blobs = { toLoad: new Map(), toRead: new Map() };
/** By blob: address. */
const originals = new Map();
/** A page on disk would give file: as its base, and code that sees that does not try to fetch. The engine is such code. */
export const pageBase = document.baseURI.replace(/^file:/, "limner:");
function resolved(address, base) {
    try {
        return new URL(address.replace(/^limner:/, "file:"), base);
    }
    catch {
        return undefined;
    }
}
/** A % that starts no escape stands for itself. */
function decoded(path) {
    try {
        return path.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
    }
    catch {
        return path;
    }
}
/** The path of the embedded file that an address names, if there is one. "/a.png" counts from the project's folder. */
export function pathAt(address, base = folder.href) {
    const bare = resolved(address, base)?.href.split(/[?#]/)[0] ?? "";
    return roots
        .filter((root) => bare.startsWith(root))
        .map((root) => decoded(bare.slice(root.length)).replace(/\/+/g, "/"))
        .find(isEmbedded);
}
/** Nothing is relative to a blob, so a style sheet's addresses are replaced. A script keeps its name in the console. */
function prepared(content, type, address) {
    if (type.startsWith("text/css"))
        return [withBlobs(new TextDecoder().decode(content), address)];
    return type.startsWith("text/javascript") ? [content, `\n//# sourceURL=${address}`] : [content];
}
/** Gives `address` itself if it names no embedded file. */
export function blobAt(address, use = "toLoad", base = folder.href) {
    const path = pathAt(address, base);
    if (path === undefined)
        return address;
    if (!blobs[use].has(path)) {
        blobs[use].set(path, "data:text/css,"); // for a style sheet that imports itself
        const { content, type } = unpack(path);
        const original = folder.href + encodeURI(path).replace(/[#?]/g, encodeURIComponent);
        const parts = use === "toLoad" ? prepared(content, type, original) : [content];
        const blob = URL.createObjectURL(new Blob(parts, { type }));
        blobs[use].set(path, blob);
        originals.set(blob, original);
    }
    return blobs[use].get(path) + (/#.*/.exec(address)?.[0] ?? "");
}
/** Undoes `blobAt`, so that a game reads back the name that it gave. */
export const originalOf = (address) => address.replace(/^blob:[^#]*/, (it) => originals.get(it) ?? it);
export function withBlobs(css, base = folder.href) {
    return mapCssAddresses(css, (address) => blobAt(address, "toLoad", base));
}
