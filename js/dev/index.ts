// The tools: tests, replays and live reload. Every script has them, and they cost nothing until they are on.
import { toolsAreOn } from "../host/system";
import { isWatched, reload, watchFiles } from "./reload";
import { test } from "./test";
import { begin } from "./turns";

export { reload, test };
export type { Test } from "./test";
export type { TestOptions } from "./turns";

/** @internal Starts those that the page's address asks for. Call it before the game's own code. */
export function startTools(): void {
    if (!toolsAreOn()) return;
    // For js/run, which a module's names miss.
    Reflect.set(globalThis, Symbol.for("limner.tools"), { isWatched, reload, test });
    watchFiles();

    const flags = new URLSearchParams(location.search);
    const [seed, record, replay] = ["seed", "record", "replay"].map((name) => flags.get(name) ?? undefined);
    // What is no number stays as it is, for the message.
    begin(
        { seed: (/^\d+$/.test(seed ?? "") ? Number(seed) : seed) as number | undefined, record, replay },
        flags.has("test"),
    );
}
