// What a page of the whole game offers to the benchmark, as `window.player`.
import { nextFrame } from "../scenes/frames";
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
