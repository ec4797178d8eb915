// The core travels packed, with the small module that unpacks it: src/script/pack.

interface Packer {
    memory: WebAssembly.Memory;
    files(): number;
    code(at: number, packing: boolean): number;
}

/** Of either form. */
export const mostBytes = 1 << 20;

/** Gives the packer's function, and its two files. */
export function openPacker(module: BufferSource): [Packer["code"], plain: Uint8Array<ArrayBuffer>, packed: Uint8Array] {
    const { memory, files, code } = new WebAssembly.Instance(new WebAssembly.Module(module))
        .exports as unknown as Packer;
    const plain = new Uint8Array(memory.buffer, files());
    return [code, plain, plain.subarray(mostBytes)];
}

/** The packer is a list of bytes, which gzip shrinks better than it does base 64. */
export function unpack(packer: number[], base64: string, size: number): Uint8Array<ArrayBuffer> {
    const [code, plain, packed] = openPacker(new Uint8Array(packer));
    const letters = atob(base64);
    for (let at = 0; at < letters.length; ++at) packed[at] = letters.charCodeAt(at);
    for (let at = 0; at < size; ++at) code(at, false);
    return plain.subarray(0, size);
}
