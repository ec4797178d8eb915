// The ES module limner/dev: the engine with its tools.
import { Limner as engine } from "../limn/index";
import "./starting";
import type { Tools } from "./tools";

export * from "../limn/index";
export type { Test, TestOptions } from "./tools";
export const Limner = engine as typeof engine & Tools;
