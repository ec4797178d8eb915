// A Blitter, which is Phaser's lightest object that a game moves in each tick. SpriteGPULayer moves its members in a
// shader, out of the game's reach, and so plays another scene.
import Phaser from "phaser";
import { background, height, type Orb, step, width } from "../scenes/orbs";
import { forPhaser, startPhaser } from "../scenes/phaser";
import { loadImage } from "../scenes/plain";
import { countTick, offer } from "../scenes/stage";

const image = await forPhaser(await loadImage("orb.png"));

class Orbs extends Phaser.Scene {
    private bobs: Orb[] = [];

    create(): void {
        this.textures.addImage("orb", image);
        const blitter = this.add.blitter(0, 0, "orb");
        offer({
            populate: (orbs) => {
                blitter.clear();
                this.bobs = orbs.map(({ x, y, ...speeds }) => Object.assign(blitter.create(x, y), speeds));
            },
        });
    }

    override update(): void {
        countTick();
        for (const bob of this.bobs) step(bob);
    }
}

startPhaser({
    width,
    height,
    backgroundColor: background,
    pixelArt: true, // no filtering, no multisampling, and whole pixels
    scene: Orbs,
});
