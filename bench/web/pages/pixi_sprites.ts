// A ParticleContainer that uploads positions alone, which is PixiJS's fastest way to many sprites.
import { Application, Assets, Particle, ParticleContainer, type Texture } from "pixi.js";
import { background, height, type Orb, step, width } from "../scenes/orbs";
import { countTick, offer, query } from "../scenes/stage";

const renderer = query.get("renderer") as "webgl" | "canvas";
const app = new Application();
await app.init({ width, height, background, preference: [renderer], antialias: false, roundPixels: true });
document.body.append(app.canvas);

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

// The Canvas renderer does not round particles, and filters them unless its context is told not to.
if (renderer === "canvas") (app.canvas.getContext("2d") as CanvasRenderingContext2D).imageSmoothingEnabled = false;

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
