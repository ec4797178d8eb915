import { ordinary, parts, sheetFile, stepOrdinary } from "../scenes/ordinary";
import { loadBitmap, playPlainly } from "../scenes/plain";

const sheet = await loadBitmap(sheetFile);
const images = await Promise.all(parts.map(({ x, y, width, height }) => createImageBitmap(sheet, x, y, width, height)));

playPlainly((context, sprites) => {
    for (const sprite of sprites) {
        stepOrdinary(sprite);
        context.drawImage(images[sprite.part], Math.round(sprite.x), Math.round(sprite.y));
    }
}, ordinary);
