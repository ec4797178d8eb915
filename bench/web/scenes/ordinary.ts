// The ordinary sprites of bench/sprites/sheet.hpp: the orbs' motion, with several images and sizes.
import { height, type Orb, side, width } from "./orbs";

export const sheetFile = "ordinary.png";
export const parts = [
    [0, 12, 12],
    [14, 16, 16],
    [32, 24, 24],
    [58, 24, 24],
    [84, 32, 32],
    [118, 42, 30],
    [162, 36, 48],
    [200, 48, 48],
].map(([x, width, height]) => ({ x, y: 0, width, height }));

export interface Ordinary extends Orb {
    part: number;
    /** The most that x and y may be. */
    right: number;
    bottom: number;
}

/** The orb is moved in far enough for its size. */
export function ordinary({ x, y, speedX, speedY }: Orb, index: number): Ordinary {
    const part = ((((index + 1) ** 2 % 2147483647) * 48271) % 65521) % parts.length;
    const [right, bottom] = [width - parts[part].width, height - parts[part].height];
    const within = (place: number, most: number, size: number): number => Math.floor((place * most) / (size - side));
    return { x: within(x, right, width), y: within(y, bottom, height), speedX, speedY, part, right, bottom };
}

/** The game's part of a tick, where the engine adds the speeds. */
export function bounceWithin(sprite: Orb, right: number, bottom: number): void {
    const { x, y } = sprite;
    if (x < 0 || x > right) sprite.speedX = -sprite.speedX;
    if (y < 0 || y > bottom) sprite.speedY = -sprite.speedY;
}

/** A whole tick, where it does not. */
export function stepOrdinary(sprite: Ordinary): void {
    bounceWithin(sprite, sprite.right, sprite.bottom);
    sprite.x += sprite.speedX;
    sprite.y += sprite.speedY;
}
