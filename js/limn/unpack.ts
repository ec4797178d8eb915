// The WebAssembly travels as LZMA, which is a seventh smaller than what a server's gzip makes of it. The format is the
// one that `xz --format=lzma` writes, with the settings in cmake/script.cmake: no literal context, and no position bits.

const headerSize = 13;
const largest = 1 << 20;

export function unpack(base64: string): Uint8Array<ArrayBuffer> {
    const packed = atob(base64);
    const out = new Uint8Array(largest);
    let size = 0;

    // A range decoder. Each bit has a chance of being 0, in 2048ths, which follows what it has been.
    const chances = new Uint16Array(1 << 14).fill(1024);
    let next = headerSize;
    let range = 1;
    let code = 0;
    const fill = (): void => {
        range *= 256;
        code = code * 256 + packed.charCodeAt(next++);
    };
    for (let i = 0; i < 5; ++i) fill();
    range = 2 ** 32 - 1;
    const split = (bound: number, rest: number): number => {
        const isOne = code >= bound;
        range = isOne ? rest : bound;
        if (isOne) code -= bound;
        if (range < 1 << 24) fill();
        return Number(isOne);
    };
    const bit = (at: number): number => {
        const bound = (range >>> 11) * chances[at];
        const value = split(bound, range - bound);
        chances[at] += value ? -(chances[at] >> 5) : (2048 - chances[at]) >> 5;
        return value;
    };
    /** A number whose bits each choose the chance of the next, from the highest or else the lowest. */
    const tree = (at: number, bits: number, lowestFirst = false): number => {
        let node = 1;
        let reversed = 0;
        for (let i = 0; i < bits; ++i) {
            node = 2 * node + bit(at + node);
            reversed |= (node & 1) << i;
        }
        return lowestFirst ? reversed : node - (1 << bits);
    };
    const length = (at: number): number =>
        !bit(at) ? tree(at + 8, 3) : !bit(at + 1) ? 8 + tree(at + 16, 3) : 16 + tree(at + 256, 8);

    // Where each model's chances start.
    const [isMatch, isRepeat, isOlder, isLong, isThird, isFourth, aligned] = [0, 16, 32, 48, 64, 80, 96];
    const [near, slots, lengths, repeatLengths, literals] = [128, 256, 512, 1024, 2048];
    const distances = [0, 0, 0, 0];
    let state = 0; // below 7 after a literal
    for (;;) {
        if (!bit(isMatch + state)) {
            let node = 1;
            // After a match, the byte that would have gone on with it guides the bits until one differs.
            for (let guide = out[size - distances[0] - 1], guided = state >= 7; node < 256; guide <<= 1) {
                const expected = (guide >> 7) & 1;
                node = 2 * node + bit(literals + (guided ? 256 << expected : 0) + node);
                guided &&= (node & 1) === expected;
            }
            out[size++] = node;
            state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
            continue;
        }

        let count = 1;
        if (!bit(isRepeat + state)) {
            count = 2 + length(lengths);
            let distance = tree(slots + 64 * Math.min(count - 2, 3), 6);
            if (distance >= 4) {
                const slot = distance;
                let bits = (slot >> 1) - 1;
                distance = (2 + (slot & 1)) * 2 ** bits;
                if (slot === 63) return out.subarray(0, size); // the end's mark
                if (slot < 14) distance += tree(near + distance - slot, bits, true);
                else {
                    while (bits-- > 4) distance += split(range >>> 1, range >>> 1) << bits;
                    distance += tree(aligned, 4, true);
                }
            }
            distances.unshift(distance);
            distances.pop();
            state = state < 7 ? 7 : 10;
        } else {
            const older = bit(isOlder + state);
            if (older) distances.unshift(...distances.splice(bit(isThird + state) ? 2 + bit(isFourth + state) : 1, 1));
            if (older || bit(isLong + state)) count = 2 + length(repeatLengths);
            state = state >= 7 ? 11 : count > 1 ? 8 : 9;
        }
        for (const end = size + count; size < end; ++size) out[size] = out[size - distances[0] - 1];
    }
}
