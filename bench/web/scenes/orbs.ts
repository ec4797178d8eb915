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

export function ranges(state: number): (low: number, high: number) => number {
    return (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
}

/** The same ones in every page. Still ones are on whole pixels, so that engines which round differently agree. */
export function scatter(count: number, moving: boolean): Orb[] {
    const range = ranges(1);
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

/** With `--spin`, each also turns and pulses about its centre. */
export interface Spinner extends Orb {
    angle: number;
    spin: number;
    scale: number;
    growth: number;
}

export function spinning({ x, y, speedX, speedY }: Orb, index: number): Spinner {
    const range = ranges(1000 + (index ** 2 % 1e9));
    const rate = speedX === 0 && speedY === 0 ? 0 : 1; // still ones are for the picture
    const [spin, growth] = [rate * range(0.02, 0.1), rate * range(0.005, 0.02)];
    return { x, y, speedX, speedY, spin, growth, angle: range(0, 2 * Math.PI), scale: range(0.5, 1.5) };
}

/** A spinner's whole tick. */
export function stepSpinner(orb: Spinner): void {
    step(orb);
    orb.angle += orb.spin;
    orb.scale += orb.growth;
    if (orb.scale < 0.5 || orb.scale > 1.5) orb.growth = -orb.growth;
}
