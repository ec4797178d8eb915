import Phaser from "phaser";
import { renderer } from "./stage";

export function startPhaser(config: Phaser.Types.Core.GameConfig): void {
    const type = renderer === "webgl" ? Phaser.WEBGL : Phaser.CANVAS;
    new Phaser.Game({ type, antialiasGL: false, banner: false, audio: { noAudio: true }, ...config });
}

/** Canvas 2D draws an ImageBitmap fastest. WebGL must have it upside down, since it cannot turn one over itself. */
export async function forPhaser(image: ImageBitmapSource): Promise<HTMLImageElement> {
    const bitmap = await createImageBitmap(image, { imageOrientation: renderer === "webgl" ? "flipY" : "from-image" });
    return bitmap as unknown as HTMLImageElement;
}
