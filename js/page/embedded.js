// The files that `limner export` has put inside the page, ahead of its script. The other side is
// src/cli/export/embedding.cpp.
import { unzlibSync } from "fflate";
const blocks = new Map();
document.querySelectorAll("script[data-limner-file]").forEach((block) => {
    blocks.set(decodeURIComponent(block.dataset.limnerFile), block);
    block.remove(); // or a game that rewrites its body would copy them all
});
export const isEmbedded = (path) => blocks.has(path);
/** Unpacks a file that `isEmbedded`. It does not wait, since a game cannot when it sets an image's `src`. */
export function unpack(path) {
    const { textContent, dataset } = blocks.get(path);
    const letters = atob(textContent);
    const stored = new Uint8Array(letters.length);
    for (let i = 0; i < stored.length; ++i)
        stored[i] = letters.charCodeAt(i);
    const content = "deflated" in dataset ? unzlibSync(stored) : stored;
    return { content, type: dataset.type };
}
/** As a server would answer for it. */
export function responseOf(path) {
    const { content, type } = unpack(path);
    return new Response(content, { headers: { "Content-Type": type, "Content-Length": `${content.length}` } });
}
