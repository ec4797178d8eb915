// What a page of the whole game or the lit scene offers to the benchmark, as `window.player`.
import { nextFrame } from "../scenes/frames";
import { query } from "../scenes/stage";
import { checkedTick } from "./rules";

export interface Game {
    readonly tick: number;
    readonly hits: number;
    /** One tick, and its picture. */
    frame(): void;
    /** One tick, which need not be drawn. */
    skip(): void;
}

declare global {
    interface Window {
        player: Player;
    }
}

const gl = query.has("gpu") ? new OffscreenCanvas(1, 1).getContext("webgl2") : null;

/** A GPU's work may be left queued when a frame counts as composited. Reading a pixel waits behind that queue. */
function waitForGpu(): void {
    gl?.clear(gl.COLOR_BUFFER_BIT);
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

class Player {
    constructor(private readonly game: Game) {}

    /** Plays up to the checked tick, of which the last so many are drawn, and gives the hits. */
    async warmUp(drawn: number): Promise<number> {
        while (this.game.tick < checkedTick - drawn) this.game.skip();
        while (this.game.tick < checkedTick) {
            await nextFrame();
            this.game.frame();
        }
        return this.game.hits;
    }

    /** The milliseconds from the start of each frame to that of the next. */
    async time(frames: number): Promise<number[]> {
        const firstTick = this.game.tick;
        const starts: number[] = [];
        while (starts.length <= frames) {
            await nextFrame();
            waitForGpu();
            starts.push(performance.now());
            this.game.frame();
        }
        if (this.game.tick - firstTick !== starts.length) throw Error("the game did not make one tick in each frame");
        return starts.slice(1).map((start, i) => start - starts[i]);
    }
}

export function offerGame(game: Game): void {
    window.player = new Player(game);
}
