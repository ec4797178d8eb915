// A ParticleContainer that uploads positions, angles and sizes.
import { Assets, Particle, ParticleContainer, type Texture } from "pixi.js";
import { background, height, side, type Spinner, spinning, stepSpinner, width } from "../scenes/orbs";
import { startPixi } from "../scenes/pixi";
import { countTick, offer } from "../scenes/stage";

const app = await startPixi({ width, height, background });
const texture = await Assets.load<Texture>("orb.png");
const dynamicProperties = { position: true, rotation: true, vertex: true };
const container = app.stage.addChild(new ParticleContainer<Particle>({ texture, dynamicProperties }));

let orbs: Spinner[] = [];
app.ticker.add(() => {
    countTick();
    const particles = container.particleChildren;
    for (let i = 0; i < orbs.length; ++i) {
        const orb = orbs[i];
        const particle = particles[i];
        stepSpinner(orb);
        particle.x = orb.x + side / 2;
        particle.y = orb.y + side / 2;
        particle.rotation = orb.angle;
        particle.scaleX = particle.scaleY = orb.scale;
    }
});
offer({
    populate(fresh) {
        orbs = fresh.map(spinning);
        container.particleChildren = orbs.map(() => new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
        container.update();
    },
});
