// What limner-dev.js adds to `Limner`, as types.
import type { reload } from "./reload";
import type { Test } from "./test";

export type { Test };
export type { TestOptions } from "./turns";

export interface Tools {
    reload: typeof reload;
    test: Test;
}
