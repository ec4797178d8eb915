// The imports of src/platform/web/web_media.cpp: text, as a 2D canvas measures and draws it.
import { canvasNoise, unread } from "./canvas_noise";
import { uploadCanvas } from "./gl";
import { doubles, ints, reply, textAt } from "./memory";
import { cutIntoPieces, directionOf } from "./pieces";
import { readCanvas, replyWithPixels, scratch } from "./pixels";
/**
 * All text is set at this many pixels to the em and then scaled, so that one setting serves every size. Chromium rounds
 * a glyph's scale to 1/1024, which is then just the quarter pixel that sizes come in, so a pixel font stays sharp.
 */
const em = 256;
/** In pixels. What lies beyond it is cut off, since few GPUs take more. */
const longestPiece = 8192;
const maybeEmoji = /\p{Extended_Pictographic}|\p{Emoji_Presentation}|\u20e3/u;
/** For when the core cannot tell from the pixels. It leaves out signs such as ©, which most fonts draw as letters. */
const surelyEmoji = /\p{Emoji_Presentation}|\ufe0f|\u20e3/u;
const pieces = new Map();
const numbered = new Map();
let nextNumber = 0;
function setUp(context, font, direction) {
    Object.assign(context, { font, direction, textAlign: "left", textRendering: "geometricPrecision" });
}
/** These two are made when first needed. */
let ruler;
let easel;
/** As the ruler is set up. */
function pieceOf(text, font, direction) {
    const key = `${font}\0${direction}${text}`;
    let piece = pieces.get(key);
    if (!piece) {
        piece = { text, font, direction, number: nextNumber, metrics: ruler.measureText(text) };
        nextNumber = (nextNumber + 1) % 2 ** 30;
        pieces.set(key, piece);
        numbered.set(piece.number, piece);
    }
    return piece;
}
function shapeLine(text, size, families, bold, italic, out) {
    const line = textAt(text, size);
    const font = `${italic ? "italic " : ""}${bold ? "bold " : ""}${em}px ${textAt(families)}`;
    const direction = directionOf(line);
    setUp((ruler ??= scratch(1, 1)), font, direction);
    const emoji = canvasNoise() === "total" ? surelyEmoji : maybeEmoji;
    const placed = [];
    let before = pieceOf("", font, direction);
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = before.metrics;
    let end = 0;
    for (const part of cutIntoPieces(line)) {
        const piece = pieceOf(part, font, direction);
        const { width } = piece.metrics;
        // A pair is measured together, for the kerning between them.
        const pair = direction === "rtl" ? part + before.text : before.text + part;
        end += pieceOf(pair, font, direction).metrics.width - before.metrics.width;
        if (part.trim())
            placed.push(piece.number, (end - width) / em, width / em, Number(emoji.test(part)));
        before = piece;
    }
    doubles.set([end / em, fontBoundingBoxAscent / em, fontBoundingBoxDescent / em], out >> 3);
    return reply(new Uint8Array(Float64Array.from(placed).buffer));
}
/** The canvases of pieces that could not be read, by the numbers that the core has for them. */
const unreadPieces = new Map();
let lastUnread = 0;
function drawPiece(number, size, stroke, shift, inBlack, place) {
    const { text, font, direction, metrics } = numbered.get(number);
    const scale = size / em;
    const margin = 2 + stroke / 2; // for hinting, and a clear border
    const left = Math.floor(shift - metrics.actualBoundingBoxLeft * scale - margin);
    const top = Math.floor(-metrics.actualBoundingBoxAscent * scale - margin);
    const side = (reach) => Math.min(Math.max(Math.ceil(reach + margin), 1), longestPiece);
    const width = side(shift + metrics.actualBoundingBoxRight * scale - left);
    const height = side(metrics.actualBoundingBoxDescent * scale - top);
    Object.assign((easel ??= scratch(1, 1)).canvas, { width, height }); // which also clears it and its settings
    setUp(easel, font, direction);
    easel.setTransform(scale, 0, 0, scale, shift - left, -top);
    easel.fillStyle = easel.strokeStyle = inBlack ? "black" : "white";
    easel.lineWidth = stroke / scale;
    easel.lineJoin = "round";
    easel[stroke > 0 ? "strokeText" : "fillText"](text, 0, 0);
    ints.set([left, top, width, height], place >> 2);
    if (canvasNoise() !== "total") {
        replyWithPixels(readCanvas(easel).data);
        return 0;
    }
    unread.text = true;
    lastUnread = (lastUnread % 2 ** 30) + 1;
    unreadPieces.set(lastUnread, easel.canvas);
    easel = scratch(1, 1);
    return lastUnread;
}
let generation = 0;
/** Call it too when a font has arrived, which changes what was set without it. */
export function forgetPieces() {
    pieces.clear();
    numbered.clear();
    if (ruler)
        ruler.font = "1px serif"; // WebKit keeps the old face while it is given the same font
    ++generation;
}
export const textImports = {
    shapeLine,
    drawPiece,
    uploadUnreadPiece: (number, x, y) => uploadCanvas(unreadPieces.get(number), x, y),
    releaseUnreadPiece: (number) => void unreadPieces.delete(number),
    forgetPieces,
    pieceGeneration: () => generation,
    escapeFamily: (name, size) => reply(CSS.escape(textAt(name, size))),
};
