/** Updates a second, each way. */
export const rate = 20;

/** Walks as a bot of `limner bots` does: 240 pixels a second in a field of 800 by 600, turning once a second. */
export class Walker {
    #x = Math.random() * 800;
    #y = Math.random() * 600;
    #heading = Math.random() * 2 * Math.PI;

    get direction(): [x: number, y: number] {
        return [Math.cos(this.#heading), Math.sin(this.#heading)];
    }

    step(): [x: number, y: number] {
        if (Math.random() < 1 / rate) this.#heading = Math.random() * 2 * Math.PI;
        const within = (at: number, side: number): number => side - Math.abs(side - Math.abs(at));
        this.#x = within(this.#x + (240 / rate) * Math.cos(this.#heading), 800);
        this.#y = within(this.#y + (240 / rate) * Math.sin(this.#heading), 600);
        return [this.#x, this.#y];
    }
}

/** Gives each of so many players its turn `rate` times a second, spread evenly. */
export function inTurns(count: number, turn: (index: number) => void): void {
    const start = performance.now();
    let taken = 0;
    setInterval(() => {
        const due = ((performance.now() - start) / 1000) * rate * count;
        for (taken = Math.max(taken, Math.floor(due) - count); taken < due; ++taken) turn(taken % count);
    }, 1);
}
