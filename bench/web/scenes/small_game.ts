// The small game: a paddle sweeps to and fro among 40 orbs and 8 walls, and a text counts what it touches.
import { height, width } from "./orbs";

export const orbsInGame = 40;

export const paddle = { x: 592, y: 420, width: 96, height: 24, color: "#7fe0a8" };
export const walls = Array.from({ length: 8 }, (_, i) => ({
    x: 60 + i * 150,
    y: i % 2 ? 120 : height - 140,
    width: 110,
    height: 20,
    color: "#4a5d8f",
}));
export const label = { x: 20, y: 20, size: "24px", font: "sans-serif", color: "white" };

/** The paddle's next speed. It stands while the orbs do, for the picture. */
export function steer(x: number, speed: number, orbs: { speedX: number }[]): number {
    if (!orbs[0]?.speedX) return 0;
    return x < 0 ? 5 : x > width - paddle.width ? -5 : speed || 5;
}
