// Makes the calls of the generated table.
import { Mismatch, needStack } from "./checks";
import { caller } from "./codecs";
import { clearGiven, core, lastText, shrinkStack, stack } from "./core";
import { writes } from "./writes";
/** By the indexes that the core has them under. */
export let signatures;
/** For each call, whether it is one that the page's loop makes. The core knows what those change. */
let isOfLoop;
export function useSignatures(all) {
    signatures = all;
    isOfLoop = all.map(([name]) => /^script\.(Runner\.|reportSkippedMessages)/.test(name));
}
export const followUps = [];
/** Chores that wait until no call is in progress. */
export const whenIdle = new Set();
/** How many calls are in progress. */
export let depth = 0;
/** Counts the calls that may have changed something. */
export let mutations = 0;
/**
 * The first overload that takes the arguments; or else the one that takes the most, whose error says most. Of two that
 * take as many, one that refuses the next argument comes before one that would ignore it.
 */
function overloadFor(first, args) {
    let [best, bestCount] = [first, -1];
    for (let index = first;; ++index) {
        const parameters = signatures[index][2];
        let count = 0;
        while (count < parameters.length && parameters[count].fits(args[count]))
            ++count;
        if (count === parameters.length && args[count] === undefined)
            return index;
        if (count < parameters.length)
            count += 0.5;
        if (count > bestCount)
            [best, bestCount] = [index, count];
        if (!signatures[index][6])
            return best;
    }
}
function runChores() {
    ++depth; // so that their own calls start none
    try {
        for (const chore of whenIdle) {
            whenIdle.delete(chore);
            chore();
        }
    }
    finally {
        --depth;
    }
}
const none = [];
const lostCause = "it failed, and this browser has lost the cause. Chromium and Firefox tell it";
export function call(index, self, args = none) {
    if (signatures[index][6])
        index = overloadFor(index, args);
    const signature = signatures[index];
    const parameters = signature[2];
    const base = stack.top;
    const firstFollowUp = followUps.length;
    let wasMade = false;
    let position = 0; // of the argument that is being put, from 1
    ++depth;
    try {
        signature[1]?.put(self);
        for (let i = 0; i < parameters.length; ++i) {
            caller.name = signature[0];
            position = i + 1;
            parameters[i].put(args[i]);
        }
        position = 0;
        for (let i = firstFollowUp; i < followUps.length; ++i)
            followUps[i].beforeCall?.();
        if (signature[5]) {
            needStack();
            ++mutations;
            if (!isOfLoop[index])
                writes.mayHaveHappened = true;
        }
        clearGiven();
        wasMade = true;
        if (!core.call(index, base))
            throw Error(lastText());
        return signature[3].take(signature[4] < 0 ? self : args[signature[4]]);
    }
    catch (error) {
        // WebKit's interpreter lets a C++ exception pass its catch: see docs/limits.md.
        if (error instanceof Reflect.get(WebAssembly, "Exception"))
            throw Error(lostCause, { cause: error });
        if (!(error instanceof Mismatch))
            throw error;
        throw error.named(signature[0], parameters.length > 1 ? position : 0);
    }
    finally {
        const isOutermost = --depth === 0;
        if (stack.top > 2 ** 16 && base === 0 && isOutermost)
            shrinkStack();
        stack.top = base;
        clearGiven();
        while (followUps.length > firstFollowUp)
            followUps.pop()?.afterCall?.(self, wasMade);
        if (isOutermost && whenIdle.size > 0)
            runChores();
    }
}
