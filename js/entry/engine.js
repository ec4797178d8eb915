// The module limner/engine: the engine's own API, without Limn's.
import { boot } from "../browser/boot";
import { startTools } from "../dev";
export * from "./names";
boot();
startTools();
