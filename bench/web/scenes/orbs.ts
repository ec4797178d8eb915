// The scene of examples/sprites, which all the pages share.

export const width = 1280;
export const height = 720;
export const side = 16;
export const background = "#101828";

export interface Orb {
    x: number;
    y: number;
    speedX: number;
    speedY: number;
}

/** The same ones in every page. Still ones are on whole pixels, so that engines which round differently agree. */
export function scatter(count: number, moving: boolean): Orb[] {
    let state = 1;
    const range = (low: number, high: number): number =>
        low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
    return Array.from({ length: count }, () => {
        const [x, y] = [range(0, width - side), range(0, height - side)];
        if (moving) return { x, y, speedX: range(-3, 3), speedY: range(-3, 3) };
        return { x: Math.ceil(x), y: Math.ceil(y), speedX: 0, speedY: 0 };
    });
}

/** The game's part of a tick, where the engine adds the speeds. */
export function bounce(orb: Orb): void {
    const { x, y } = orb;
    if (x < 0 || x > width - side) orb.speedX = -orb.speedX;
    if (y < 0 || y > height - side) orb.speedY = -orb.speedY;
}

/** A whole tick, where it does not. */
export function step(orb: Orb): void {
    bounce(orb);
    orb.x += orb.speedX;
    orb.y += orb.speedY;
}
