// As limner_sprites.ts. A Component of Limn's shows a whole file, so each image is cut into one.
import { Component, display, playWithLimner } from "../scenes/limner";
import { height, width } from "../scenes/orbs";
import { bounceWithin, ordinary, parts, sheetFile } from "../scenes/ordinary";
import { loadImage } from "../scenes/plain";

const sheet = await loadImage(sheetFile);
const files = parts.map(({ x, y, width, height }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(sheet, -x, -y);
    return canvas.toDataURL();
});
await Promise.all(files.map(loadImage));

await playWithLimner(
    (orb, index) => {
        const { x, y, speedX, speedY, part } = ordinary(orb, index);
        const sprite = new Component(parts[part].width, parts[part].height, files[part], x, y, "image");
        display.add(Object.assign(sprite, { speedX, speedY }));
        return sprite;
    },
    (sprites) => {
        for (const sprite of sprites) bounceWithin(sprite, width - sprite.width, height - sprite.height);
    },
);
