// Which orbs of an alternating scene are ordinary, and what the others look like.
import { type Orb, side } from "./orbs";
import { query } from "./stage";

/**
 * What the others are. "beneath": squares that `update` draws. "between": the same, while it also draws the ordinary
 * objects in their turns, by their update(ctx). "replaced": Components whose own update(ctx) draws a square.
 * "unreadable": Components with an image from another origin.
 */
export type Pattern = "beneath" | "between" | "replaced" | "unreadable";

export const pattern = query.get("pattern") as Pattern;
export const foreignImage = `${query.get("foreign")}orb.png`;
const run = Number(query.get("run"));

export const isOrdinary = (index: number): boolean => Math.floor(index / run) % 2 === 1;

export function drawSquare(context: CanvasRect & CanvasFillStrokeStyles, { x, y }: Orb): void {
    context.fillStyle = "#e0567a";
    context.fillRect(Math.round(x), Math.round(y), side, side);
}
