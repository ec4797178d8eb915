// The scenes of the GPU benchmark, which every engine's page plays with the same numbers.
import { height, ranges, side, width } from "../scenes/orbs";

export type SceneName = "upright" | "turning" | "speeds" | "particles" | "tweens";

/** The ticks after which the orbs of `speeds` all turn back, and for which a particle lives. */
export const period = 120;

/** An orb's top-left corner, its pixels a tick, and its radians a tick. */
export interface Start {
    x: number;
    y: number;
    vx: number;
    vy: number;
    spin: number;
}

/** All stay in view. With no game code to bounce them, those of `speeds` go to and fro between two points. */
export function startsOf(scene: SceneName, count: number): Start[] {
    const range = ranges(1);
    const anywhere = (): number[] => [range(0, width - side), range(0, height - side)];
    return Array.from({ length: count }, () => {
        const [[x, y], [toX, toY]] = [anywhere(), anywhere()];
        if (scene === "speeds") return { x, y, vx: (toX - x) / period, vy: (toY - y) / period, spin: 0 };
        return { x, y, vx: range(-3, 3), vy: range(-3, 3), spin: scene === "turning" ? range(0.02, 0.1) : 0 };
    });
}

/** In `tweens`, each orb eases there and back for ever, on both axes. */
export const tweenOf = ({ x, y, vx, vy }: Start) => ({
    x: x + 20 * vx,
    y: y + 20 * vy,
    ms: 3000 + 300 * Math.round(vx),
});

export type Mover = Omit<Start, "spin">;

/** A tick of `upright` and `turning`. `anchor` is how far x and y lie inside the orb. */
export function bounce(orb: Mover, anchor: number): void {
    const x = (orb.x += orb.vx) - anchor;
    const y = (orb.y += orb.vy) - anchor;
    if (x < 0 || x > width - side) orb.vx = -orb.vx;
    if (y < 0 || y > height - side) orb.vy = -orb.vy;
}

/** A particle falls, slows and fades as Limner's ParticleOptions say. */
export const spark = { gravity: 0.02, friction: 0.99, alphaFade: 1 / period, speedY: -1, randomSpeed: 4 };

/** Gives the function that makes a tick's bursts, so many that `count` particles are alive. */
export function bursts(count: number, burst: (x: number, y: number, size: number) => void): () => void {
    const [range, places] = [ranges(2), 16];
    let owed = 0;
    return () => {
        for (let place = 0; place < places; ++place) {
            const size = Math.floor((owed += count / (period - 1) / places));
            owed -= size;
            burst(range(200, width - 200), range(200, height - 200), size);
        }
    };
}
