// The core travels packed, with the small module that unpacks it: src/script/pack.

interface Packer {
    memory: WebAssembly.Memory;
    files(): number;
    run(size: number, packing: boolean): number;
}

/** Of either form. */
export const mostBytes = 1 << 20;

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** Unpacks to `size` bytes or, without one, packs. */
export function transcode(packer: BufferSource, input: Uint8Array, size?: number): Uint8Array<ArrayBuffer> {
    const { memory, files, run } = new WebAssembly.Instance(new WebAssembly.Module(packer)).exports as unknown as Packer;
    const plain = new Uint8Array(memory.buffer, files());
    const packed = plain.subarray(mostBytes);
    (size ? packed : plain).set(input);
    const packedSize = run(size ?? input.length, !size);
    return size ? plain.subarray(0, size) : packed.subarray(0, packedSize);
}
