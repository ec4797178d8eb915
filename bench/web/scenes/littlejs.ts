import * as little from "littlejsengine";
import { renderer } from "./stage";

/** A unit of the world is a pixel, and its y runs upwards from the top. */
export function setUpLittle(width: number, height: number, filtered: boolean): void {
    little.setGLEnable(renderer === "webgl");
    little.glSetAntialias(false);
    little.setTilesPixelated(!filtered);
    little.setCanvasFixedSize(little.vec2(width, height));
    little.setCameraScale(1);
    little.setCameraPos(little.vec2(width / 2, -height / 2));
}

/** Call once the engine has started. */
export function wholeTile(image: ImageBitmap): little.TileInfo {
    const texture = new little.TextureInfo(image);
    return new little.TileInfo(little.vec2(), texture.size, texture);
}

export const nothing = (): void => {};
