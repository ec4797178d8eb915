// As phaser_sprites.ts, with frames of one sheet.
import Phaser from "phaser";
import { background, height, width } from "../scenes/orbs";
import { type Ordinary, ordinary, parts, sheetFile, stepOrdinary } from "../scenes/ordinary";
import { forPhaser, startPhaser } from "../scenes/phaser";
import { loadImage } from "../scenes/plain";
import { countTick, offer } from "../scenes/stage";

const image = await forPhaser(await loadImage(sheetFile));

class Sprites extends Phaser.Scene {
    private bobs: Ordinary[] = [];

    create(): void {
        const texture = this.textures.addImage("sheet", image) as Phaser.Textures.Texture;
        parts.forEach(({ x, y, width, height }, i) => texture.add(i, 0, x, y, width, height));
        const blitter = this.add.blitter(0, 0, "sheet");
        offer({
            populate: (orbs) => {
                blitter.clear();
                this.bobs = orbs
                    .map(ordinary)
                    .map((sprite) => Object.assign(blitter.create(0, 0, sprite.part), sprite));
            },
        });
    }

    override update(): void {
        countTick();
        for (const bob of this.bobs) stepOrdinary(bob);
    }
}

startPhaser({ width, height, backgroundColor: background, pixelArt: true, scene: Sprites });
