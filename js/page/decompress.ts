// The import that js/host/formats.ts leaves out.
import { gunzipSync, unzlibSync } from "fflate";
import { damaged, replyWith, unzstd } from "../host/formats";
import { bytesAt } from "../host/memory";

export function decompress(address: number, size: number, most: number, zstd: number): number {
    const packed = bytesAt(address, size);
    // One byte past `most` is enough to tell that it is too long.
    const inflate = () => (packed[0] === 0x1f ? gunzipSync : unzlibSync)(packed, { out: new Uint8Array(most + 1) });
    return replyWith(damaged, zstd ? () => unzstd(packed, most) : inflate);
}
