// One Blitter, whose Bobs are used again in each frame.
import Phaser from "phaser";
import { atlas, baked, bakedX, drawParts, parts, playAsPeer } from "../game/peer";
import { height, width } from "../game/rules";
import { takeFrames } from "../scenes/frames";
import { forPhaser, startPhaser } from "../scenes/phaser";

const [atlasImage, ...layerImages] = await Promise.all([atlas, ...baked].map(forPhaser));
const runFrame = takeFrames();

function create(this: Phaser.Scene): void {
    const layers = layerImages.map((image, layer) => {
        this.textures.addImage(`layer ${layer}`, image);
        return this.add.image(0, 0, `layer ${layer}`).setOrigin(0);
    });
    const texture = this.textures.addImage("atlas", atlasImage) as Phaser.Textures.Texture;
    const frames = parts.map(([x, y, side], i) => texture.add(i, 0, x, y, side, side) as Phaser.Textures.Frame);
    const blitter = this.add.blitter(0, 0, "atlas");

    const bobs: Phaser.GameObjects.Bob[] = [];
    let used = 0;
    function draw(part: number, x: number, y: number, alpha: number): void {
        const bob = (bobs[used++] ??= blitter.create(x, y));
        (bob as unknown as { frame: Phaser.Textures.Frame }).frame = frames[part]; // setFrame() would check it
        bob.x = x;
        bob.y = y;
        bob.alpha = alpha;
    }

    clearInterval(booting);
    playAsPeer(() => {
        layers.forEach((image, layer) => (image.x = bakedX(layer)));
        used = 0;
        drawParts(draw);
        for (let spare = used; spare < bobs.length; ++spare) bobs[spare].alpha = 0;
        runFrame();
    });
}

const booting = setInterval(runFrame, 10);
startPhaser({ width, height, pixelArt: true, clearBeforeRender: false, scene: { create } });
