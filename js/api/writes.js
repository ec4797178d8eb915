// Whether the game may have changed a component since the core last read them all. If not, a frame that falls between
// two ticks draws from the instances that it has already uploaded.
/** A field's setter only stores to this, which costs too little to measure. */
export const writes = { mayHaveHappened: true };
export function forgetWrites() {
    writes.mayHaveHappened = false;
}
