// The core travels packed, with the small module that unpacks it: src/script/pack.

interface Packer {
    memory: WebAssembly.Memory;
    files(): number;
    code(at: number, packing: boolean): number;
}

/** Of either form. */
export const mostBytes = 1 << 20;

/** Stands for each function's size, which would be the hardest of all bytes to guess. It is no instruction. */
export const mark = [0xc5, 0xc6, 0xc7];

/** A size in as many bytes as the mark has, which WebAssembly allows. */
export const spellSize = (size: number): number[] => [size | 128, (size >> 7) | 128, size >> 14];

/** Gives the packer's function, and its two files. */
export function openPacker(module: BufferSource): [Packer["code"], plain: Uint8Array<ArrayBuffer>, packed: Uint8Array] {
    const { memory, files, code } = new WebAssembly.Instance(new WebAssembly.Module(module))
        .exports as unknown as Packer;
    const plain = new Uint8Array(memory.buffer, files());
    return [code, plain, plain.subarray(mostBytes)];
}

/** The packer is a list of bytes, which gzip shrinks better than it does base 64. The functions stop at `end`. */
export function unpack(packer: number[], base64: string, size: number, end: number): Uint8Array<ArrayBuffer> {
    const [code, plain, packed] = openPacker(new Uint8Array(packer));
    const letters = atob(base64);
    for (let at = 0; at < letters.length; ++at) packed[at] = letters.charCodeAt(at);
    for (let at = 0; at < size; ++at) code(at, false);
    for (let at = end; (at = plain.lastIndexOf(mark[0], at - 1)) > 0;) {
        if (!mark.every((byte, i) => plain[at + i] === byte)) continue;
        plain.set(spellSize(end - at - mark.length), at);
        end = at;
    }
    return plain.subarray(0, size);
}
