// A Blitter, which is Phaser's lightest object that a game moves in each tick. SpriteGPULayer moves its members in a
// shader, out of the game's reach, and so plays another scene.
import Phaser from "phaser";
import { background, height, type Orb, step, width } from "../scenes/orbs";
import { countTick, offer, query } from "../scenes/stage";

class Orbs extends Phaser.Scene {
    private bobs: Orb[] = [];

    preload(): void {
        this.load.image("orb", "orb.png");
    }

    create(): void {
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

new Phaser.Game({
    type: query.get("renderer") === "webgl" ? Phaser.WEBGL : Phaser.CANVAS,
    width,
    height,
    backgroundColor: background,
    pixelArt: true, // no filtering, no multisampling, and whole pixels
    banner: false,
    audio: { noAudio: true },
    scene: Orbs,
});
