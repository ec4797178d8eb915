// The classic script, which follows limner.js. It adds `Limner.join` and `Limner.rooms`, and no global.
import { printError } from "../host/system";
import { useEngine } from "./engine";
import { join, rooms } from "./join";

const { Limner } = globalThis as { Limner?: object };
if (Limner && useEngine(Limner)) Object.assign(Limner, { join, rooms });
else printError("limner-net.js must be loaded after limner.js");
