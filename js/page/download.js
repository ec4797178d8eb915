// Gets the files that are inside the page or beside it, and shows how much of them has come.
import { isEmbedded, responseOf } from "./embedded";
import { showProgress } from "./status";
let expected = 0;
let received = 0;
export async function request(path) {
    if (isEmbedded(path))
        return responseOf(path);
    if (location.protocol === "file:")
        throw Error("a browser fetches nothing from a folder. Serve it over HTTP");
    // No more is escaped than must be, since some servers do not undo the escape of an @ or a comma.
    const address = encodeURI(path).replace(/[#?]/g, encodeURIComponent);
    // Checked with the server each time, or a new module might meet an old map.
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok)
        throw Error(`the server answered ${response.status} for ${path}`);
    return response;
}
/** `size` is the file's weight in the progress. It need not be exact. */
export async function download(pending, size) {
    expected += size;
    let left = size;
    const count = (more) => {
        received += Math.min(more, left);
        left -= Math.min(more, left);
        if (expected > 0)
            showProgress(received / expected);
    };
    const counter = new TransformStream({
        transform(chunk, out) {
            count(chunk.length);
            out.enqueue(chunk);
        },
    });
    try {
        const { body, headers } = await pending;
        return await new Response(body?.pipeThrough(counter), { headers }).blob();
    }
    finally {
        count(left);
    }
}
