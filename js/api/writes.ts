// What the core learns of the game's writes to components.
import { core } from "./core";

export const writes = {
    /** Since the core last read them all. If not, a frame between two ticks draws the instances that it has uploaded. */
    mayHaveHappened: true,
    /** Whether a query has made an index, which must be told of each component that moves. */
    areWatched: false,
};

/** A field's setter calls this. Unless writes are watched, it costs too little to measure. */
export function noteWrite(address: number): void {
    writes.mayHaveHappened = true;
    if (writes.areWatched) core.noteMoved(address);
}

export function forgetWrites(): void {
    writes.mayHaveHappened = false;
}
