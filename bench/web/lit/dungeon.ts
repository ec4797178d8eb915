// The state of the lit scene of bench/lit/rules.md, which every page of it shares.
import { roll } from "../game/rules";

export const [width, height] = [1280, 720];
export const [columns, rows, side] = [128, 23, 32];
export const wallLayer = 2;
export const ambient = 0x282838;
export const cssOf = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;

/** A place on the screen, which bounces within some bounds. */
export class Body {
    x: number;
    y: number;
    speedX: number;
    speedY: number;

    constructor(
        left: number,
        across: number,
        private readonly top: number,
        private readonly down: number,
        private readonly right: number,
    ) {
        this.x = left + roll(across) + 1 / 8;
        this.y = top + roll(down) + 1 / 8;
        this.speedX = (roll(17) - 8) / 4;
        this.speedY = (roll(17) - 8) / 4;
    }

    advance(): void {
        if (this.x < 0 || this.x > this.right) this.speedX = -this.speedX;
        if (this.y < this.top || this.y > this.top + this.down) this.speedY = -this.speedY;
        this.x += this.speedX;
        this.y += this.speedY;
    }
}

const colors = [0xffb060, 0x60a0ff, 0xff6070, 0x70ff90, 0xffffff, 0xd080ff];

export class Lamp extends Body {
    readonly radius = 160 + roll(121);
    readonly color: number;

    constructor(i: number) {
        super(320 * (i >> 2), 320, 48 + 192 * (i % 4), 64, width);
        this.color = colors[i % colors.length];
    }
}

/** Each by row and column: 0 for none, or 1 more than the tile's number in dungeon.png. */
export const layers = [0, 1, 2].map(() => Array.from({ length: rows }, () => new Array<number>(columns).fill(0)));

type Cells = [column: number, row: number, across: number, down: number];

function fill(layer: number, [left, top, across, down]: Cells, hasTile = () => true): void {
    for (let column = left; column < left + across; ++column)
        for (let row = top; row < top + down; ++row)
            if (hasTile()) layers[layer][row][column] = 1 + 8 * layer + roll(8);
}

fill(0, [0, 0, columns, rows]);
fill(1, [0, 0, columns, rows], () => roll(4) === 0);

/** No two touch, so their sides are the merged edges. */
export const walls: Cells[] = [
    [0, 0, columns, 1],
    [0, rows - 1, columns, 1],
];
for (const strip of [4, 10, 16]) {
    for (let column = roll(4); column < columns - 4;) {
        const [across, down] = [1 + roll(4), 1 + roll(3)];
        walls.push([column, strip + roll(4 - down), across, down]);
        column += across + 1 + roll(4);
    }
}
for (const wall of walls) fill(wallLayer, wall);

export const sprites = Array.from({ length: 500 }, () => new Body(0, width - side, 0, height - side, width - side));
export const lamps = Array.from({ length: 16 }, (_, i) => new Lamp(i));

/** The pictures in dungeon.png are numbered row by row. */
export const pictureCount = 28;
export const pictureOfSprite = (i: number): number => 24 + (i % 4);
export const cornerOf = (picture: number): [x: number, y: number] => [side * (picture % 8), side * (picture >> 3)];

export const clock = { tick: 0 };

export function step(): void {
    ++clock.tick;
    for (const sprite of sprites) sprite.advance();
    for (const lamp of lamps) lamp.advance();
}

/** How far left a layer has moved. */
export const scroll = (layer: number): number => (704 - Math.abs(704 - (clock.tick % 1408))) << layer;
