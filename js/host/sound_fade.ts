// A voice's volume on its way from one value to another.

/** The browser's own, since a recording replaces the page's clock. */
const realNow = performance.now.bind(performance);

/** It is linear, and counts only the time for which its voice plays. */
export class Fade {
    /** In seconds, before `#since`. */
    #elapsed = 0;
    #since?: number;

    constructor(
        readonly from: number,
        readonly to: number,
        readonly seconds: number,
        /** Whether the voice ends with it. */
        readonly stops = false,
    ) {}

    /** In seconds. */
    get remaining(): number {
        const running = this.#since === undefined ? 0 : (realNow() - this.#since) / 1000;
        return Math.max(this.seconds - this.#elapsed - running, 0);
    }

    get level(): number {
        return this.seconds > 0 ? this.to + ((this.from - this.to) * this.remaining) / this.seconds : this.to;
    }

    /** Lets its time pass, or holds it. */
    run(on: boolean): void {
        this.#elapsed = this.seconds - this.remaining;
        this.#since = on ? realNow() : undefined;
    }
}
