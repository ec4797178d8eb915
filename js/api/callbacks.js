// JavaScript functions that the core keeps and calls. Callback, in src/script/marshal.hpp, is the other side.
import { depth, followUps } from "./calls";
import { Mismatch, mismatch } from "./checks";
import { codec } from "./codecs";
import { clearGiven, push, stack } from "./core";
import { guarded } from "./errors";
import { attachmentsOf, isHandle, settleNewcomers } from "./handle";
/**
 * By id. One that outlasts the call is kept by the object that it was given to, and only weakly here. So a component
 * whose handler refers to it can still be collected.
 */
const table = new Map();
let lastId = 0;
function find(id) {
    const entry = table.get(id);
    return entry instanceof WeakRef ? entry.deref() : entry;
}
export function callback(parameters, result, isRequired = false) {
    const isNone = (value) => !isRequired && (value === null || value === undefined);
    const put = (run) => {
        if (isNone(run))
            return push(0);
        if (typeof run !== "function")
            mismatch(run, "a function");
        do
            lastId = (lastId % 2 ** 30) + 1;
        while (table.has(lastId));
        const id = lastId;
        const entry = { run: run, parameters, result };
        push(id);
        table.set(id, entry);
        followUps.push({
            afterCall(self, wasMade) {
                if (!wasMade)
                    table.delete(id);
                if (!table.has(id) || !isHandle(self))
                    return;
                entry.anchor = attachmentsOf(self).set(entry, true);
                table.set(id, new WeakRef(entry));
            },
        });
    };
    const fits = (value) => isNone(value) || typeof value === "function";
    return codec(fits, put, () => undefined);
}
export const callbackImports = {
    /** Gives where on the stack the result is, or -1. Nothing that the game does in it unwinds the core. */
    invokeCallback(id) {
        const entry = find(id);
        const args = entry?.parameters.map((parameter) => parameter.take());
        clearGiven();
        if (!entry || !args)
            return -1;
        const base = stack.top;
        const hasResult = guarded(() => {
            const value = entry.run(...args);
            if (depth === 1)
                settleNewcomers(); // those that `update` made are about to move
            try {
                entry.result.put(value);
            }
            catch (error) {
                throw error instanceof Mismatch ? error.named("the engine, as a function's result,") : error;
            }
        });
        stack.top = base; // the core reads it before anything is put there again
        return hasResult ? base : -1;
    },
    releaseCallback(id) {
        const entry = find(id);
        entry?.anchor?.delete(entry);
        table.delete(id);
    },
};
