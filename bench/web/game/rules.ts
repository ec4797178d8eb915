// What every page of the whole game shares of bench/game/rules.md.
export const width = 1920;
export const height = 1080;
export const [columns, rows] = [256, 34];
export const [enemyCount, bulletCount, labelCount] = [500, 5000, 100];
export const [burstsInTick, sparksInBurst, sparkTicks] = [40, 10, 50];
/** Pixels a tick, for each layer. */
export const scrollSpeeds = [1, 2, 4];
/** The tick after which pictures and hits are compared, and timing starts. */
export const checkedTick = 120;
export const font = { size: 20, family: "Glimmer" };

let state = 1;
export const roll = (n: number): number => (state = (state * 48271) % 2147483647) % n;

/** The cells of each, row by row: 0 for none, or 1 more than the tile's number in art.png. */
export function makeLayers(): Uint8Array[] {
    const layers = scrollSpeeds.map(() => new Uint8Array(columns * rows));
    for (let column = 0; column < columns; ++column)
        for (let row = 0; row < rows; ++row) layers[0][row * columns + column] = 1 + roll(8);
    makeCave(layers[1], 9, 3, 8, 12);
    makeCave(layers[2], 17, 0, 3, 40);
    return layers;
}

function makeCave(cells: Uint8Array, first: number, low: number, high: number, rarity: number): void {
    const wander = (from: number): number => Math.min(Math.max(from + roll(3) - 1, low), high);
    let [roof, ground] = [low, low];
    for (let column = 0; column < columns; ++column) {
        roof = wander(roof);
        ground = wander(ground);
        for (let row = 0; row < rows; ++row) {
            const at = row * columns + column;
            if (row < roof || row > rows - 1 - ground) cells[at] = first + roll(4);
            else if (row === roof) cells[at] = first + 5;
            else if (row === rows - 1 - ground) cells[at] = first + 4;
            else if (roll(rarity) === 0) cells[at] = first + 6 + roll(2);
        }
    }
}

export const rollEnemy = {
    x: () => roll(1888) + 1 / 16,
    y: () => roll(1048) + 1 / 16,
    speed: () => (roll(17) - 8) / 4,
};
export const rollBullet = {
    x: () => 120 + 240 * roll(8) + 1 / 8,
    y: () => 108 + 216 * roll(5) + 1 / 8,
    speed: () => (roll(49) - 24) / 4,
};
export const rollSparkSpeed = (): number => (roll(97) - 48) / 16;
/** From its enemy's corner. */
export const sparkOffset = 13 + 1 / 32;

export const hasLeft = (x: number, y: number): boolean => x < -8 || x > width || y < -8 || y > height;

/** A part of art.png. */
export type Square = [x: number, y: number, side: number];
export const bulletSquare: Square = [128, 96, 8];
export const sparkSquares = [0, 1, 2, 3].map((k): Square => [144 + 8 * k, 96, 6]);

export async function loadFont(): Promise<void> {
    document.fonts.add(await new FontFace(font.family, "url(glimmer.ttf)").load());
}
