// As limner_sprites.ts, and in every tick the game also writes each orb's angle and scale.
import { Component, display, playWithLimner } from "../scenes/limner";
import { bounce, side, type Spinner, spinning } from "../scenes/orbs";

class SpinningOrb extends Component {
    spin: number;
    growth: number;

    constructor({ x, y, speedX, speedY, angle, spin, scale, growth }: Spinner) {
        super(side, side, "orb.png", x, y, "image");
        this.speedX = speedX;
        this.speedY = speedY;
        this.angle = angle;
        this.limner.scale = scale;
        this.spin = spin;
        this.growth = growth;
        display.add(this);
    }
}

await playWithLimner(
    (orb, i) => new SpinningOrb(spinning(orb, i)),
    (orbs) => {
        for (const orb of orbs) {
            bounce(orb);
            orb.angle += orb.spin;
            const scale = (orb.limner.scale += orb.growth);
            if (scale < 0.5 || scale > 1.5) orb.growth = -orb.growth;
        }
    },
);
