// What a page offers to the benchmark, as `window.stage`.
import { nextFrame } from "./frames";
import { type Orb, scatter } from "./orbs";

/** Frames and ticks a second, and the milliseconds of each frame. */
export interface Pace {
    frames: number;
    ticks: number;
    intervals: number[];
}

export interface Game {
    /** Puts these in place of the orbs that it has. */
    populate(orbs: Orb[]): void;
    /** Only a page that takes turns with another while both are open needs these. */
    pause?(): void;
    resume?(): void;
}

declare global {
    interface Window {
        stage: Stage;
    }
}

export const query = new URLSearchParams(location.search);
/** Which of its two a peer is to use. */
export const renderer = query.get("renderer") as "webgl" | "canvas";

let ticks = 0;
/** A game calls it in each tick, so that an engine cannot keep its frame rate by dropping ticks. */
export function countTick(): void {
    ++ticks;
}

class Stage {
    constructor(private readonly game: Game) {}

    show(count: number, moving: boolean): void {
        this.game.populate(scatter(count, moving));
        gc?.(); // or the orbs that have gone would be collected during a timing
    }

    /** Watches for so long, and for three frames at the least. */
    async pace(seconds: number): Promise<Pace> {
        await nextFrame(); // its time may be from before a long task
        const start = await nextFrame();
        const firstTick = ticks;
        const intervals = [];
        let last = start;
        while (intervals.length < 3 || last - start < seconds * 1000) {
            const now = await nextFrame();
            intervals.push(now - last);
            last = now;
        }
        const elapsed = (last - start) / 1000;
        return { frames: intervals.length / elapsed, ticks: (ticks - firstTick) / elapsed, intervals };
    }

    pause(): void {
        this.game.pause?.();
    }
    resume(): void {
        this.game.resume?.();
    }
}

/** Call when the game is running. */
export function offer(game: Game): void {
    window.stage = new Stage(game);
}
