// A ParticleContainer for each layer and one for the sprites, filled from a pool in each frame. On WebGL all the lights
// are one Mesh, and each pass is another. PixiJS's filters would work at the screen's size, and copy the scene once more.
// prettier-ignore
import {
    Container, Geometry, ImageSource, Mesh, Particle, ParticleContainer, Rectangle, RenderTexture, Shader, Texture,
} from "pixi.js";
import { addEffects } from "../lit/canvas_effects";
import { ambient, cornerOf, height, lamps, pictureCount, scroll, side, width } from "../lit/dungeon";
// prettier-ignore
import {
    art, bakedFloor, batches, falloffOf, fragmentOf, type Pass, passes, playAsPeer, samplers, shrink,
} from "../lit/peer";
import { visibleFrom } from "../lit/visibility";
import { startPixi } from "../scenes/pixi";
import { renderer } from "../scenes/stage";

const app = await startPixi({ width, height, roundPixels: true, autoStart: false, clearBeforeRender: false });
const sourceOf = (resource: ImageBitmap): ImageSource => new ImageSource({ resource, scaleMode: "nearest" });

function addContainer(texture: Texture, isOpaque: boolean): ParticleContainer {
    const blendMode = isOpaque && renderer === "webgl" ? "none" : "normal";
    const dynamicProperties = { position: true, uvs: true };
    return app.stage.addChild(new ParticleContainer({ texture, blendMode, dynamicProperties }));
}

/** Gives a function that brings the stage up to date. */
function makeScene(): () => void {
    const floor = bakedFloor && new Particle(new Texture({ source: sourceOf(bakedFloor) }));
    if (floor) addContainer(floor.texture, true).addParticle(floor);

    const source = sourceOf(art);
    const frameOf = (i: number): Rectangle => new Rectangle(...cornerOf(i), side, side);
    const textures = Array.from({ length: pictureCount }, (_, i) => new Texture({ source, frame: frameOf(i) }));
    const refills = batches.map(({ isOpaque, fill }) => {
        const container = addContainer(textures[0], isOpaque);
        const pool: Particle[] = [];
        return () => {
            let used = 0;
            fill((picture, x, y) => {
                const particle = (pool[used] ??= new Particle(textures[picture]));
                particle.texture = textures[picture];
                particle.x = x;
                particle.y = y;
                container.particleChildren[used++] = particle;
            });
            container.particleChildren.length = used;
            container.update();
        };
    });
    return () => {
        if (floor) floor.x = -scroll(0);
        for (const refill of refills) refill();
    };
}

/** Both kinds of mesh have their places as shares of the target. */
const vertex = `attribute vec2 aPosition; attribute vec2 aUV; attribute vec3 aColor;
uniform mat3 uProjectionMatrix; uniform vec2 uResolution;
varying vec2 at; varying vec3 color;
void main() {
    gl_Position = vec4((uProjectionMatrix * vec3(aPosition * uResolution, 1.0)).xy, 0.0, 1.0);
    at = aUV;
    color = aColor;
}`;

function geometryOf(places: Float32Array, texels: Float32Array, colors: Float32Array): Geometry {
    return new Geometry({ attributes: { aPosition: places, aUV: texels, aColor: colors } });
}

async function makeLights(target: RenderTexture): Promise<() => void> {
    const most = 6144;
    const [places, texels, colors] = [2, 2, 3].map((numbers) => new Float32Array(numbers * most));
    const geometry = geometryOf(places, texels, colors);
    const fragment = `uniform sampler2D falloff; varying vec2 at; varying vec3 color;
        void main() { gl_FragColor = vec4(texture2D(falloff, at).rgb * color, 1.0); }`;
    const resources = { falloff: sourceOf(await falloffOf(0xffffff, 128)) };
    const container = new Container();
    container.addChild(
        new Mesh({ geometry, shader: Shader.from({ gl: { vertex, fragment }, resources }), blendMode: "screen" }),
    );

    return () => {
        let count = 0;
        for (const lamp of lamps) {
            const add = (x: number, y: number): void => {
                places[2 * count] = (lamp.x + x) / width;
                places[2 * count + 1] = (lamp.y + y) / height;
                texels[2 * count] = (1 + x / lamp.radius) / 2;
                texels[2 * count + 1] = (1 + y / lamp.radius) / 2;
                for (let i = 0; i < 3; ++i) colors[3 * count + i] = ((lamp.color >> (16 - 8 * i)) & 255) / 255;
                ++count;
            };
            const corners = visibleFrom(lamp);
            let last = corners[corners.length - 1];
            for (const corner of corners) {
                add(0, 0);
                add(last.x, last.y);
                add(corner.x, corner.y);
                last = corner;
            }
        }
        places.fill(0, 2 * count); // triangles with no area
        for (const buffer of geometry.buffers) buffer.update();
        app.renderer.render({ container, target, clear: true, clearColor: ambient });
    };
}

function makePass(pass: Pass, targets: Record<string, RenderTexture>): () => void {
    const triangle = new Float32Array([0, 0, 2, 0, 0, 2]);
    const resources = {
        ...Object.fromEntries(pass.sources.map((name, i) => [samplers[i], targets[name].source])),
        uniforms: { blurBy: { value: new Float32Array(pass.blurBy), type: "vec3<f32>" } },
    };
    const shader = Shader.from({ gl: { vertex, fragment: fragmentOf(pass, "at") }, resources });
    const container = new Container();
    container.addChild(
        new Mesh({ geometry: geometryOf(triangle, triangle, new Float32Array(9)), shader, blendMode: "none" }),
    );
    const isLast = pass === passes[passes.length - 1];
    if (!isLast) targets[pass.name] = RenderTexture.create({ width: pass.width, height: pass.height });
    return () => app.renderer.render({ container, target: targets[pass.name], clear: false });
}

async function makeWebGlSteps(): Promise<(() => void)[]> {
    const targets = {
        scene: RenderTexture.create({ width, height, scaleMode: "nearest" }),
        light: RenderTexture.create({ width: width / shrink, height: height / shrink }),
    };
    return [
        () => app.renderer.render({ container: app.stage, target: targets.scene, clear: false }),
        await makeLights(targets.light),
        ...passes.map((pass) => makePass(pass, targets)),
    ];
}

const steps = [
    makeScene(),
    ...(renderer === "webgl" ? await makeWebGlSteps() : [() => app.render(), () => addEffects(app.canvas)]),
];
playAsPeer(() => steps.forEach((step) => step()));
