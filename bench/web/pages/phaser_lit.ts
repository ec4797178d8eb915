// A Blitter for each layer and one for the sprites, whose Bobs are used again in each frame. On WebGL each light is a
// Mesh2D, and each pass a Shader. Phaser's own lights cast no shadows, and its filters work at the screen's size.
import Phaser from "phaser";
import { addEffects } from "../lit/canvas_effects";
import { ambient, cornerOf, height, lamps, pictureCount, scroll, side, width } from "../lit/dungeon";
import { art, bakedFloor, batches, falloffOf, fragmentOf, passes, playAsPeer, samplers, shrink } from "../lit/peer";
import { visibleFrom } from "../lit/visibility";
import { takeFrames } from "../scenes/frames";
import { forPhaser, startPhaser } from "../scenes/phaser";
import { renderer } from "../scenes/stage";

type Step = () => void;

const artImage = await forPhaser(art);
const floorImage = bakedFloor && (await forPhaser(bakedFloor));
const falloffImage = await forPhaser(await falloffOf(0xffffff, 128));
const runFrame = takeFrames();

/** Adds the scene to the display list. The result brings it up to date. */
function makeScene({ add, textures }: Phaser.Scene, unblended: number): Step {
    if (floorImage) textures.addImage("floor", floorImage);
    const floor = floorImage && add.image(0, 0, "floor").setOrigin(0).setBlendMode(unblended);

    const texture = textures.addImage("art", artImage) as Phaser.Textures.Texture;
    const frames = Array.from({ length: pictureCount }, (_, i) => texture.add(i, 0, ...cornerOf(i), side, side));
    const refills = batches.map(({ isOpaque, fill }) => {
        const blitter = add.blitter(0, 0, "art").setBlendMode(isOpaque ? unblended : Phaser.BlendModes.NORMAL);
        const bobs: Phaser.GameObjects.Bob[] = [];
        return () => {
            let used = 0;
            fill((picture, x, y) => {
                const bob = (bobs[used++] ??= blitter.create(x, y));
                (bob as unknown as { frame: unknown }).frame = frames[picture]; // setFrame() would check it
                bob.x = x;
                bob.y = y;
                bob.alpha = 1;
            });
            for (let spare = used; spare < bobs.length; ++spare) bobs[spare].alpha = 0;
        };
    });
    return () => {
        floor?.setX(-scroll(0));
        for (const refill of refills) refill();
    };
}

function makeLights(scene: Phaser.Scene): Step {
    scene.textures.addImage("falloff", falloffImage);
    const map = scene.textures.addDynamicTexture(
        "light",
        width / shrink,
        height / shrink,
    ) as Phaser.Textures.DynamicTexture;
    map.setFilter(Phaser.Textures.FilterMode.LINEAR);
    const fans = lamps.map(({ color }) => {
        const fan = new Phaser.GameObjects.Mesh2D(scene, 0, 0, "falloff", [], []);
        return fan
            .setRenderAsTriangles(true)
            .setTint(color)
            .setBlendMode(Phaser.BlendModes.SCREEN)
            .setScale(1 / shrink);
    });
    return () => {
        lamps.forEach((lamp, i) => {
            const corners = visibleFrom(lamp);
            const [vertices, indices] = [[0, 0, 0.5, 0.5], [] as number[]];
            corners.forEach(({ x, y }, at) => {
                vertices.push(x, y, (1 + x / lamp.radius) / 2, (1 + y / lamp.radius) / 2);
                indices.push(0, 1 + at, 1 + ((at + 1) % corners.length), 0);
            });
            Object.assign(fans[i], { x: lamp.x / shrink, y: lamp.y / shrink, vertices, indices });
        });
        map.fill(ambient).draw(fans).render();
    };
}

/** Moves the scene from the display list to a texture, and puts the passes in its place. */
function makeWebGlSteps(scene: Phaser.Scene, unblended: number): Step[] {
    const objects = [...scene.children.list];
    scene.children.removeAll();
    const picture = scene.textures.addDynamicTexture("scene", width, height) as Phaser.Textures.DynamicTexture;
    const steps = [() => void picture.draw(objects).render(), makeLights(scene)];

    for (const pass of passes) {
        const setupUniforms = (set: (name: string, value: unknown) => void): void => {
            pass.sources.forEach((_, unit) => set(samplers[unit], unit));
            set("blurBy", pass.blurBy);
        };
        const config = { name: pass.call, fragmentSource: fragmentOf(pass, "outTexCoord"), setupUniforms };
        const shader = scene.add.shader(config, 0, 0, pass.width, pass.height, pass.sources).setOrigin(0);
        shader.setBlendMode(unblended);
        if (pass === passes[passes.length - 1]) break;
        shader.setRenderToTexture(pass.name);
        shader.texture?.setFilter(Phaser.Textures.FilterMode.LINEAR);
        shader.drawingContext?.setAutoClear(false, false, false);
        shader.drawingContext?.setBlendMode(unblended);
    }
    return [...steps, runFrame];
}

function create(this: Phaser.Scene): void {
    const webGl = this.renderer instanceof Phaser.Renderer.WebGL.WebGLRenderer ? this.renderer : undefined;
    webGl?.renderNodes.setMaxParallelTextureUnits(1); // or the shader would choose among textures for each pixel
    const unblended = webGl?.addBlendMode([webGl.gl.ONE, webGl.gl.ZERO], webGl.gl.FUNC_ADD) ?? Phaser.BlendModes.NORMAL;
    const steps = [makeScene(this, unblended)];
    steps.push(
        ...(renderer === "webgl" ? makeWebGlSteps(this, unblended) : [runFrame, () => addEffects(this.game.canvas)]),
    );
    clearInterval(booting);
    playAsPeer(() => steps.forEach((step) => step()));
}

const booting = setInterval(runFrame, 10);
startPhaser({ width, height, pixelArt: true, clearBeforeRender: false, scene: { create } });
