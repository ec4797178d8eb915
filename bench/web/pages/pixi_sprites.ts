// A ParticleContainer that uploads positions alone, which is PixiJS's fastest way to many sprites.
import { Assets, Particle, ParticleContainer, type Texture } from "pixi.js";
import { background, height, type Orb, step, width } from "../scenes/orbs";
import { startPixi } from "../scenes/pixi";
import { countTick, offer } from "../scenes/stage";

const app = await startPixi({ width, height, background, roundPixels: true });
const texture = await Assets.load<Texture>({ src: "orb.png", data: { scaleMode: "nearest" } });
const container = new ParticleContainer({ texture, roundPixels: true, dynamicProperties: { position: true } });
app.stage.addChild(container);

class OrbParticle extends Particle {
    speedX: number;
    speedY: number;

    constructor({ x, y, speedX, speedY }: Orb) {
        super({ texture, x, y });
        this.speedX = speedX;
        this.speedY = speedY;
    }
}

let particles: OrbParticle[] = [];
app.ticker.add(() => {
    countTick();
    for (const particle of particles) step(particle);
});
offer({
    populate(orbs) {
        container.particleChildren = particles = orbs.map((orb) => new OrbParticle(orb));
        container.update();
    },
});
