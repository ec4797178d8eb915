// The imports of src/core/web/system.cpp, but for `printError`, which each module hears in its own way.
import { copyReply, doubles, reply, textAt } from "./memory";
export function printError(message) {
    console.error("%s", `limner: ${message}`);
}
let toolsWereOn;
/** `limner run` adds the tag, and a page may have it too. */
export const toolsAreOn = () => !!document.querySelector("meta[name=limner-tools]");
export const systemImports = {
    copyReply,
    toolsAreOn: () => (toolsWereOn ??= toolsAreOn()),
    readNumber(text, size, value) {
        const digits = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i.exec(textAt(text, size))?.[0] ?? "";
        doubles[value >> 3] = Number(digits);
        return digits.length;
    },
    spellNumber: (value) => reply(String(value)),
};
