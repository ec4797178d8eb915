import { atlas, baked, bakedX, drawParts, parts, playAsPeer } from "../game/peer";
import { height, width } from "../game/rules";

const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width, height }));
const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
context.imageSmoothingEnabled = false;
// A whole image is drawn sooner than a part of one.
const images = await Promise.all(parts.map(([x, y, side]) => createImageBitmap(atlas, x, y, side, side)));

let lastAlpha = 1;
function draw(part: number, x: number, y: number, alpha: number): void {
    if (alpha !== lastAlpha) context.globalAlpha = lastAlpha = alpha;
    context.drawImage(images[part], x, y);
}

playAsPeer(() => {
    baked.forEach((image, layer) => context.drawImage(image, bakedX(layer), 0));
    drawParts(draw);
});
