// The module "limner-core" of limner.js, which js/tools/pack.ts wraps in a function of this argument.
import { unpack } from "./unpack";

declare const packedCore: Parameters<typeof unpack>;

export default unpack(...packedCore);
