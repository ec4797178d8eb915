// Phaser's Images, which are its lightest objects that can both move and turn.
import { count, offerGame, scene, tick } from "../gpu/rig";
import Phaser from "phaser";
import { bounce, type Start, startsOf, tweenOf } from "../gpu/motion";
import { background, height, side, width } from "../scenes/orbs";
import { forPhaser, startPhaser } from "../scenes/phaser";
import { loadImage } from "../scenes/plain";

const picture = await forPhaser(await loadImage("orb.png"));

class Orb extends Phaser.GameObjects.Image {
    vx: number;
    vy: number;
    spin: number;

    constructor(owner: Phaser.Scene, { x, y, vx, vy, spin }: Start) {
        super(owner, x + side / 2, y + side / 2, "orb");
        this.vx = vx;
        this.vy = vy;
        this.spin = spin;
    }
}

class Orbs extends Phaser.Scene {
    populate(): () => void {
        this.textures.addImage("orb", picture);
        // Set at once, since Phaser searches the display list for each object that it adds.
        const starts = startsOf(scene, count);
        const orbs = (this.children.list = starts.map((start) => new Orb(this, start)));
        if (scene === "tweens") return this.startTweens(orbs, starts);
        if (scene === "upright") return () => orbs.forEach((orb) => bounce(orb, side / 2));
        return () =>
            orbs.forEach((orb) => {
                bounce(orb, side / 2);
                orb.rotation += orb.spin;
            });
    }

    startTweens(orbs: Orb[], starts: Start[]): () => void {
        this.tweens.getDelta = () => 1000 / 60; // it would read the wall clock
        orbs.forEach((targets, i) => {
            const { x, y, ms: duration } = tweenOf(starts[i]);
            this.tweens.add({
                targets,
                x: x + side / 2,
                y: y + side / 2,
                duration,
                ease: "Sine.easeInOut",
                yoyo: true,
                repeat: -1,
            });
        });
        this.tweens.tick(); // a tween's first step only starts it
        return () => {};
    }

    override update(): void {
        tick();
    }
}

const orbs = new Orbs();
startPhaser({ width, height, backgroundColor: background, roundPixels: scene !== "turning", scene: orbs });
await offerGame(() => orbs.populate());
