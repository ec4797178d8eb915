// Limn's modules make objects as they load, so the core is made by a module that loads before them.
import { boot } from "../browser/boot";
import { canvasImports } from "../limn/canvas2d";
boot(canvasImports);
