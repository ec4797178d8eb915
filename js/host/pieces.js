// Cuts a line of text where a browser would shape the parts just as it shapes the whole. The smaller the pieces, the
// more often each is drawn from the atlas and not afresh.
/** A letter of the blocks that Unicode keeps for right-to-left scripts, or the mark that stands for one. */
const rightToLeft = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]|\u200f/u;
const directionControls = /[\u202a-\u202e\u2066-\u2069]/;
/** It is made when first needed, since that takes several milliseconds. */
let words;
/** A line runs the way of its first letter. */
export function directionOf(line) {
    return rightToLeft.test(/[\p{L}\u200e\u200f]/u.exec(line)?.[0] ?? "") ? "rtl" : "ltr";
}
/** Digits stand alone, so that a counter needs ten pictures. A row of letters with no end is cut too. */
function cutIntoWords(line) {
    words ??= new Intl.Segmenter(undefined, { granularity: "word" });
    return Array.from(words.segment(line)).flatMap(({ segment }) => segment.match(/\d(?!\p{M})|\w{12}(?=\w)|.\D*/gsu) ?? []);
}
/**
 * Where directions mix, numbers and punctuation take their side from the letters round them. Nothing reaches across
 * the start of a word that runs the line's own way, unless it is in brackets.
 */
function cutIntoRuns(line) {
    const direction = directionOf(line);
    const runs = [""];
    let depth = 0;
    for (const word of line.match(/[^ ]* */g) ?? []) {
        if (depth <= 0 && /^\p{L}/u.test(word) && directionOf(word) === direction)
            runs.push("");
        runs[runs.length - 1] += word;
        depth += word.split(/\p{Ps}/u).length - word.split(/\p{Pe}/u).length;
    }
    return direction === "rtl" ? runs.reverse() : runs;
}
/** From left to right. */
export function cutIntoPieces(line) {
    if (directionControls.test(line))
        return [line];
    return rightToLeft.test(line) ? cutIntoRuns(line) : cutIntoWords(line);
}
