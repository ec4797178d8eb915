// The WebAssembly module's memory, and the text that crosses it.
// Growing the memory replaces these, so none may be kept across a call into the module.
export let bytes;
export let shorts;
export let ints;
export let floats;
export let doubles;
const pageSize = 65536;
/** As the linker is told. Addresses then fit a positive 32-bit integer. */
const mostBytes = 2 ** 31;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let memory;
const nothing = new Uint8Array();
let answer = nothing;
export function useMemory(from) {
    memory = from;
    const { buffer } = from;
    bytes = new Uint8Array(buffer);
    shorts = new Int16Array(buffer);
    ints = new Int32Array(buffer);
    floats = new Float32Array(buffer);
    doubles = new Float64Array(buffer);
}
/** The module asks for a page at a time, and a browser may collect garbage for each. This takes an eighth more. */
export function onMemoryGrowth() {
    const size = memory.buffer.byteLength;
    try {
        memory.grow(Math.floor(Math.min(size / 8, mostBytes - size) / pageSize));
    }
    catch {
        // It has what it asked for.
    }
    useMemory(memory);
}
export function bytesAt(address, size) {
    return bytes.subarray(address, address + size);
}
/** UTF-8 of that size, or else up to a NUL. */
export function textAt(address, size = bytes.indexOf(0, address) - address) {
    return decoder.decode(bytesAt(address, size));
}
/** Answers an import with text or bytes: return the result, and host::takeReply() fetches them. */
export function reply(content) {
    answer = typeof content === "string" ? encoder.encode(content) : content;
    return answer.length;
}
/** Answers an import with the cause of a failure, which host::takeReplyOrThrow() throws. */
export function refuse(cause) {
    return -reply(cause);
}
export function copyReply(to) {
    bytes.set(answer, to);
    answer = nothing;
}
