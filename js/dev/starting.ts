// Adds the tools to the engine, and starts those that the page's address asks for.
import { Limner } from "../limn/index";
import { dev } from "./core";
import { useOverlay } from "./overlay";
import { loadMap, reload, watchFiles } from "./reload";
import { test } from "./test";
import type { Tools } from "./tools";
import { begin, driven } from "./turns";

Object.assign(Limner, { loadMap }, { reload, test } satisfies Tools);

useOverlay(() => driven);
watchFiles();

const flags = new URLSearchParams(location.search);
const [seed, record, replay] = ["seed", "record", "replay"].map((name) => flags.get(name) ?? undefined);
if (flags.has("overlay")) dev.showOverlay();
// What is no number stays as it is, for the message.
begin(
    { seed: (/^\d+$/.test(seed ?? "") ? Number(seed) : seed) as number | undefined, record, replay },
    flags.has("test"),
);
