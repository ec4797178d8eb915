// As pixi_sprites.ts, with parts of one sheet.
import { Assets, Particle, ParticleContainer, Rectangle, Texture } from "pixi.js";
import { background, height, width } from "../scenes/orbs";
import { type Ordinary, ordinary, parts, sheetFile, stepOrdinary } from "../scenes/ordinary";
import { startPixi } from "../scenes/pixi";
import { countTick, offer } from "../scenes/stage";

const app = await startPixi({ width, height, background, roundPixels: true });
const { source } = await Assets.load<Texture>({ src: sheetFile, data: { scaleMode: "nearest" } });
const textures = parts.map(
    ({ x, y, width, height }) => new Texture({ source, frame: new Rectangle(x, y, width, height) }),
);
const container = new ParticleContainer({
    texture: textures[0],
    roundPixels: true,
    dynamicProperties: { position: true },
});
app.stage.addChild(container);

let particles: (Particle & Ordinary)[] = [];
app.ticker.add(() => {
    countTick();
    for (const particle of particles) stepOrdinary(particle);
});
offer({
    populate(orbs) {
        particles = orbs.map(ordinary).map((sprite) => Object.assign(new Particle(textures[sprite.part]), sprite));
        container.particleChildren = particles;
        container.update();
    },
});
