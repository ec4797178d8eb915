// A PNG decoder, for browsers that do not give a canvas's pixels back as they are. The browser has already accepted
// the file, so checksums are not tested.
import { unzlibSync } from "fflate";
const signature = [0x89, 0x50, 0x4e, 0x47];
/** By colour type: grey, RGB, palette, grey with alpha, and RGBA. */
const channelCounts = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const paletteType = 3;
// prettier-ignore
const adam7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
export const isPng = (file) => signature.every((byte, i) => file[i] === byte);
/** The contents of all the chunks of a type, joined. */
function chunks(file, type) {
    const joined = new Uint8Array(file.length);
    let size = 0;
    for (let at = 8, length; at + 12 <= file.length; at += length + 12) {
        length = viewOf(file).getUint32(at);
        if (String.fromCharCode(...file.subarray(at + 4, at + 8)) !== type)
            continue;
        const content = file.subarray(at + 8, at + 8 + length);
        joined.set(content, size);
        size += content.length;
    }
    return joined.subarray(0, size);
}
function paeth(left, above, corner) {
    const toLeft = Math.abs(above - corner);
    const toAbove = Math.abs(left - corner);
    const toCorner = Math.abs(left + above - 2 * corner);
    return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}
/** Undoes a row's filter in place. `step` is a pixel's size in bytes, and at least 1. */
function unfilter(filter, row, above, step) {
    for (let i = 0; filter > 0 && i < row.length; ++i) {
        const left = i < step ? 0 : row[i - step];
        if (filter === 1)
            row[i] += left;
        else if (filter === 2)
            row[i] += above[i];
        else if (filter === 3)
            row[i] += (left + above[i]) >> 1;
        else
            row[i] += paeth(left, above[i], i < step ? 0 : above[i - step]);
    }
}
function sampleAt(row, index, depth) {
    if (depth === 16)
        return (row[2 * index] << 8) | row[2 * index + 1];
    const bit = index * depth;
    return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}
/** Gives a function that writes a pixel's samples as RGBA. */
function colorWriter(file, type, depth, out) {
    const transparency = chunks(file, "tRNS");
    if (type === paletteType) {
        const palette = chunks(file, "PLTE");
        return ([index], at) => {
            for (let i = 0; i < 3; ++i)
                out[at + i] = palette[3 * index + i];
            out[at + 3] = transparency[index] ?? 255;
        };
    }
    const scale = 255 / (2 ** depth - 1);
    const hasColor = (type & 2) !== 0;
    const hasAlpha = (type & 4) !== 0;
    const key = Array.from({ length: transparency.length >> 1 }, (_, i) => sampleAt(transparency, i, 16));
    return (samples, at) => {
        for (let i = 0; i < 3; ++i)
            out[at + i] = samples[hasColor ? i : 0] * scale;
        if (hasAlpha)
            out[at + 3] = samples[samples.length - 1] * scale;
        else
            out[at + 3] = key.length > 0 && samples.every((sample, i) => sample === key[i]) ? 0 : 255;
    };
}
/** RGBA with straight alpha, with no colour profile applied. Throws unless it is a PNG file of that size. */
export function decodePng(file, width, height) {
    const header = chunks(file, "IHDR");
    const [depth, type, , , interlacing] = header.subarray(8);
    const channels = channelCounts[type];
    const hasSize = header.length === 13 && viewOf(header).getUint32(0) === width && viewOf(header).getUint32(4) === height;
    if (!hasSize || !channels || ![1, 2, 4, 8, 16].includes(depth))
        throw Error("it is damaged");
    const passes = (interlacing ? adam7 : [[0, 0, 1, 1]]).map(([left, top, stepX, stepY]) => {
        const columns = Math.ceil((width - left) / stepX);
        const rows = columns > 0 ? Math.ceil((height - top) / stepY) : 0;
        return { left, top, stepX, stepY, columns, rows, rowSize: Math.ceil((columns * channels * depth) / 8) };
    });
    const filtered = new Uint8Array(passes.reduce((sum, { rows, rowSize }) => sum + rows * (1 + rowSize), 0));
    unzlibSync(chunks(file, "IDAT"), { out: filtered });
    const pixels = new Uint8ClampedArray(4 * width * height);
    const writeColor = colorWriter(file, type, depth, pixels);
    const samples = Array(channels).fill(0);
    let at = 0;
    for (const { left, top, stepX, stepY, columns, rows, rowSize } of passes) {
        let above = new Uint8Array(rowSize);
        for (let y = 0; y < rows; ++y, at += 1 + rowSize) {
            const row = filtered.subarray(at + 1, at + 1 + rowSize);
            unfilter(filtered[at], row, above, Math.ceil((channels * depth) / 8));
            for (let x = 0; x < columns; ++x) {
                for (let i = 0; i < channels; ++i)
                    samples[i] = sampleAt(row, x * channels + i, depth);
                writeColor(samples, 4 * ((top + y * stepY) * width + left + x * stepX));
            }
            above = row;
        }
    }
    return pixels;
}
