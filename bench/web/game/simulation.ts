// The whole game as the peers play it: in typed arrays, with a uniform grid for the hits. That is faster than the
// objects and the broad phase of any of their engines, which are left only the drawing.
// prettier-ignore
import {
    bulletCount, burstsInTick, enemyCount, hasLeft, height, makeLayers, roll, rollBullet, rollEnemy, rollSparkSpeed,
    sparkOffset, sparksInBurst, sparkTicks, width,
} from "./rules";

class Bodies {
    readonly x: Float32Array;
    readonly y: Float32Array;
    readonly speedX: Float32Array;
    readonly speedY: Float32Array;

    constructor(readonly count: number) {
        [this.x, this.y, this.speedX, this.speedY] = [0, 1, 2, 3].map(() => new Float32Array(count));
    }

    put(i: number, x: number, y: number, speedX: number, speedY: number): void {
        this.x[i] = x;
        this.y[i] = y;
        this.speedX[i] = speedX;
        this.speedY[i] = speedY;
    }

    move(gravity: number): void {
        const { x, y, speedX, speedY, count } = this;
        for (let i = 0; i < count; ++i) {
            x[i] += speedX[i];
            y[i] += speedY[i] += gravity;
        }
    }
}

export const sparksInTick = burstsInTick * sparksInBurst;

/** Cells are 64 pixels, with a margin of one all round. */
const [gridColumns, gridRows] = [(width >> 6) + 3, (height >> 6) + 3];
const cellOf = (at: number): number => (at + 64) >> 6;

export class Simulation {
    tick = 0;
    hits = 0;
    readonly layers = makeLayers();
    readonly enemies = new Bodies(enemyCount);
    readonly bullets = new Bodies(bulletCount);
    /** A ring, in which each tick's sparks take the places of the oldest. */
    readonly sparks = new Bodies(sparksInTick * sparkTicks);
    readonly sparkKinds = new Uint8Array(this.sparks.count);

    /** Each cell's list holds the enemies that a bullet whose corner is in the cell may touch. */
    private readonly heads = new Int16Array(gridColumns * gridRows);
    private readonly links = new Int16Array(4 * enemyCount);
    private readonly members = new Int16Array(4 * enemyCount);

    constructor() {
        const { x, y, speed } = rollEnemy;
        for (let i = 0; i < enemyCount; ++i) this.enemies.put(i, x(), y(), speed(), speed());
    }

    step(): void {
        ++this.tick;
        this.fillGrid();
        this.replaceBullets();
        this.giveOffSparks();
        const { x, y, speedX, speedY } = this.enemies;
        for (let i = 0; i < enemyCount; ++i) {
            if (x[i] < 0 || x[i] > width - 32) speedX[i] = -speedX[i];
            if (y[i] < 0 || y[i] > height - 32) speedY[i] = -speedY[i];
        }
        this.enemies.move(0);
        this.bullets.move(0);
        this.sparks.move(1 / 16);
    }

    /** Where in the ring the sparks of a tick start. */
    firstSparkOf(tick: number): number {
        return (tick % sparkTicks) * sparksInTick;
    }

    private fillGrid(): void {
        const { heads, links, members } = this;
        const { x, y } = this.enemies;
        heads.fill(-1);
        for (let i = 0, used = 0; i < enemyCount; ++i) {
            for (let row = cellOf(y[i] - 8); row <= cellOf(y[i] + 32); ++row) {
                for (let column = cellOf(x[i] - 8); column <= cellOf(x[i] + 32); ++column) {
                    members[used] = i;
                    links[used] = heads[row * gridColumns + column];
                    heads[row * gridColumns + column] = used++;
                }
            }
        }
    }

    private isHit(x: number, y: number): boolean {
        for (let at = this.heads[cellOf(y) * gridColumns + cellOf(x)]; at >= 0; at = this.links[at]) {
            const across = x - this.enemies.x[this.members[at]];
            const down = y - this.enemies.y[this.members[at]];
            if (across > -8 && across < 32 && down > -8 && down < 32) return true;
        }
        return false;
    }

    private replaceBullets(): void {
        const { bullets } = this;
        const { x, y, speed } = rollBullet;
        for (let i = 0; i < bulletCount; ++i) {
            if (this.tick > 1 && !hasLeft(bullets.x[i], bullets.y[i])) {
                if (!this.isHit(bullets.x[i], bullets.y[i])) continue;
                ++this.hits;
            }
            bullets.put(i, x(), y(), speed(), speed());
        }
    }

    private giveOffSparks(): void {
        const { x, y } = this.enemies;
        for (let burst = 0, at = this.firstSparkOf(this.tick); burst < burstsInTick; ++burst) {
            const from = roll(enemyCount);
            for (let i = 0; i < sparksInBurst; ++i, ++at) {
                this.sparkKinds[at] = roll(4);
                this.sparks.put(at, x[from] + sparkOffset, y[from] + sparkOffset, rollSparkSpeed(), rollSparkSpeed());
            }
        }
    }
}
