// Images, since a Blitter can neither turn nor scale.
import Phaser from "phaser";
import { background, height, side, type Spinner, spinning, stepSpinner, width } from "../scenes/orbs";
import { forPhaser, startPhaser } from "../scenes/phaser";
import { loadImage } from "../scenes/plain";
import { countTick, offer } from "../scenes/stage";

const picture = await forPhaser(await loadImage("orb.png"));

class Orbs extends Phaser.Scene {
    private orbs: Spinner[] = [];
    /** Spare ones are kept off the display list, since Phaser searches that for each one that it destroys. */
    private images: Phaser.GameObjects.Image[] = [];

    create(): void {
        this.textures.addImage("orb", picture);
        offer({
            populate: (fresh) => {
                this.orbs = fresh.map(spinning);
                while (this.images.length < fresh.length) this.images.push(this.add.image(0, 0, "orb"));
                this.children.list = this.images.slice(0, fresh.length);
            },
        });
    }

    override update(): void {
        countTick();
        for (let i = 0; i < this.orbs.length; ++i) {
            const orb = this.orbs[i];
            const image = this.images[i];
            stepSpinner(orb);
            image.x = orb.x + side / 2;
            image.y = orb.y + side / 2;
            image.rotation = orb.angle;
            image.scale = orb.scale;
        }
    }
}

startPhaser({ width, height, backgroundColor: background, scene: Orbs });
