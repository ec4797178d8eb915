// How the core's WebAssembly is written into a script: as printable ASCII, so that it survives any page's encoding.
//
// A byte below 90, as most are, is one character, and any other is two. Unlike base 64, this keeps repeated bytes
// repeated, so a host's gzip shrinks it nearly as well as the bytes themselves. Deflating the core beforehand would be
// smaller still, but inflating it in JavaScript takes a third of a page's start.
/** The digits run from "#" to "|". The two characters after them add 90 or 180 to the next. */
const [firstDigit, base] = [35, 90];
export function toText(bytes) {
    const spell = (byte) => (byte < base ? "" : byte < 2 * base ? "}" : "~") + String.fromCharCode(firstDigit + (byte % base));
    return Array.from(bytes, spell).join("");
}
export function fromText(text) {
    const bytes = new TextEncoder().encode(text);
    let size = 0;
    for (let at = 0; at < bytes.length; ++at) {
        const digit = bytes[at] - firstDigit;
        bytes[size++] = digit < base ? digit : (digit - base + 1) * base + bytes[++at] - firstDigit;
    }
    return bytes.subarray(0, size);
}
