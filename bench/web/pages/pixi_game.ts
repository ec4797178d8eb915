// One ParticleContainer, which is filled from a pool in each frame.
import { ImageSource, Particle, ParticleContainer, Rectangle, Sprite, Texture } from "pixi.js";
import { atlas, baked, bakedX, drawParts, parts, playAsPeer } from "../game/peer";
import { height, width } from "../game/rules";
import { startPixi } from "../scenes/pixi";

const app = await startPixi({ width, height, roundPixels: true, autoStart: false, clearBeforeRender: false });

const sourceOf = (resource: ImageBitmap): ImageSource => new ImageSource({ resource, scaleMode: "nearest" });
const layers = baked.map((image) => app.stage.addChild(new Sprite(new Texture({ source: sourceOf(image) }))));
const source = sourceOf(atlas);
const textures = parts.map(([x, y, side]) => new Texture({ source, frame: new Rectangle(x, y, side, side) }));
const dynamicProperties = { position: true, vertex: true, uvs: true, color: true };
const container = app.stage.addChild(new ParticleContainer({ texture: textures[0], dynamicProperties }));

const pool: Particle[] = [];
let used = 0;
function draw(part: number, x: number, y: number, alpha: number): void {
    const particle = (pool[used] ??= new Particle(textures[part]));
    particle.texture = textures[part];
    particle.x = x;
    particle.y = y;
    particle.alpha = alpha;
    container.particleChildren[used++] = particle;
}

playAsPeer(() => {
    layers.forEach((sprite, layer) => (sprite.x = bakedX(layer)));
    used = 0;
    drawParts(draw);
    container.particleChildren.length = used;
    app.render();
});
