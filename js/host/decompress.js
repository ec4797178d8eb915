// The import with which src/formats/web/parsers.cpp inflates a map's layers.
import { gunzipSync, unzlibSync } from "fflate";
import { Decompress } from "fzstd";
import { damaged, replyWith } from "./formats";
import { bytesAt } from "./memory";
/** Stops once past `most` bytes, so that a small file cannot fill the memory. */
function unzstd(packed, most) {
    const out = new Uint8Array(most);
    let size = 0;
    new Decompress((part) => {
        if (size + part.length > most)
            throw Error("it is longer than its stated size");
        out.set(part, size);
        size += part.length;
    }).push(packed, true);
    return out.subarray(0, size);
}
export function decompress(address, size, most, zstd) {
    const packed = bytesAt(address, size);
    // One byte past `most` is enough to tell that it is too long.
    const inflate = () => (packed[0] === 0x1f ? gunzipSync : unzlibSync)(packed, { out: new Uint8Array(most + 1) });
    return replyWith(damaged, zstd ? () => unzstd(packed, most) : inflate);
}
