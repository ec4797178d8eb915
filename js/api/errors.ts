// Where reports and the game's own exceptions go. js/api/index.ts connects these to the core.
import { describe } from "./checks";

export const reporter: {
    report(message: string): void;
    admitsException(message: string): boolean;
    /** Ends the room whose code has thrown, and gives whether there was one. Whatever runs the room then logs it. */
    failsRoom(thrown: unknown): boolean;
} = {
    report: () => {},
    admitsException: () => true,
    failsRoom: () => false,
};

/** One line, with the game's own places in the stack. */
export function describeThrown(thrown: unknown): string {
    if (!(thrown instanceof Error)) return `${describe(thrown)} was thrown, which is not an Error`;
    const isGames = (line: string): boolean =>
        /:\d+:\d+\)?$/.test(line) && !/(rooms\/worker|\/limner(-engine)?)\.m?js|node:/.test(line);
    const frames = String(thrown.stack).replace(thrown.message, "").split("\n").filter(isGames);
    return [
        `${thrown.name}: ${String(thrown.message).slice(0, 300)}`,
        ...frames.slice(0, 3).map((line) => line.trim()),
    ].join(" ");
}

/** Each is logged with an Error, by which a headless run knows that it has failed. */
function logException(thrown: unknown): void {
    if (!(thrown instanceof Error)) {
        if (reporter.admitsException(describe(thrown)))
            console.error(Error("the game threw what is not an Error:"), thrown);
        return;
    }
    // Two errors from different places are never alike, so that one cannot hide the other.
    const [message, stack] = [thrown.message, thrown.stack].map((text) => (typeof text === "string" ? text : ""));
    if (reporter.admitsException(`${message.slice(0, 2000)}\n${stack.replace(message, "").slice(0, 2000)}`))
        console.error(thrown);
}

/** Calls between the game and the core. The core's stack holds many times as many. */
const deepest = 64;
let depth = 0;
/** Set at the deepest call, so that a recursion which branches does not try each branch. */
let isRunaway = false;

/** Runs the game's code on the engine's behalf. An exception is logged, and gives false. */
export function guarded(run: () => unknown): boolean {
    isRunaway = depth >= (isRunaway ? 2 : deepest); // the first level is the tick's own
    if (isRunaway) {
        reporter.report(`a call was left out: the game and the engine call each other ${deepest} deep`);
        return false;
    }
    ++depth;
    try {
        run();
        return true;
    } catch (error) {
        if (!reporter.failsRoom(error)) logException(error);
        return false;
    } finally {
        --depth;
    }
}
