// The polygon that a lamp can see, found as in bench/lit/visibility.cpp.
import { type Lamp, scroll, side, wallLayer, walls } from "./dungeon";

/** From the lamp. */
export interface Corner {
    angle: number;
    x: number;
    y: number;
}
interface Box {
    left: number;
    top: number;
    right: number;
    bottom: number;
}

const { abs, max, min } = Math;
const litRim = 8;
const turn = 1e-4;

/** How many times that step a ray goes before it ends. */
function reachOf(x: number, y: number, radius: number, near: Box[]): number {
    const perX = 1 / x;
    const perY = 1 / y;
    let reach = radius / max(abs(x), abs(y));
    for (const { left, top, right, bottom } of near) {
        const enters = max(min(left * perX, right * perX), min(top * perY, bottom * perY));
        const leaves = min(max(left * perX, right * perX), max(top * perY, bottom * perY));
        if (enters > 0 && enters < leaves) reach = min(reach, enters);
    }
    return reach;
}

/** In order round the lamp, and within the square of its radius. */
export function visibleFrom({ x: lampX, y: lampY, radius }: Lamp): Corner[] {
    const worldX = lampX + scroll(wallLayer);
    const edge = (cell: number, offset: number): number => min(max(cell * side + offset, -radius), radius);
    const near: Box[] = [];
    for (const [column, row, across, down] of walls) {
        const left = edge(column, litRim - worldX);
        const right = edge(column + across, -litRim - worldX);
        const top = edge(row, litRim - lampY);
        const bottom = edge(row + down, -litRim - lampY);
        if (left < right && top < bottom) near.push({ left, top, right, bottom });
    }

    const corners: Corner[] = [];
    function castPast(x: number, y: number): void {
        const before = reachOf(x + y * turn, y - x * turn, radius, near);
        const after = reachOf(x - y * turn, y + x * turn, radius, near);
        if (max(before, after) < 0.99) return; // the corner is hidden
        const angle = Math.atan2(y, x);
        corners.push({ angle: angle - turn, x: x * before, y: y * before });
        if (abs(after - before) > 0.01) corners.push({ angle: angle + turn, x: x * after, y: y * after });
    }
    for (const { left, top, right, bottom } of [
        { left: -radius, top: -radius, right: radius, bottom: radius },
        ...near,
    ]) {
        castPast(left, top);
        castPast(left, bottom);
        castPast(right, top);
        castPast(right, bottom);
    }
    return corners.sort((a, b) => a.angle - b.angle);
}
