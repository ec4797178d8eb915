// Makes the WebAssembly module, at once, so that the next line of a page can use the engine.
import code from "limner-core";
import { type AudioExports, audioImports, useAudioExports } from "../host/audio";
import { formatImports } from "../host/formats";
import { glImports } from "../host/gl";
import { onMemoryGrowth, textAt, useMemory } from "../host/memory";
import { storageImports } from "../host/storage";
import { systemImports } from "../host/system";
import { batchImports } from "./batches";
import { type Core, useCore } from "./core";
import { eventImports } from "./events";
import { report } from "./faults";
import { frameImports } from "./frame";
import { particleImports } from "./particles";
import { pictureImports } from "./pictures";
import { saveImports, useDefaultId } from "./save";
import { forgetMeasures, sketchImports } from "./sketch";
import { tiledImports } from "./tiled";
import { tiledFileImports } from "./tiled_files";

export function boot(): void {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), {
        limner: {
            ...systemImports,
            ...audioImports,
            ...formatImports,
            ...batchImports,
            ...eventImports,
            ...frameImports,
            ...particleImports,
            ...pictureImports,
            ...saveImports,
            ...storageImports,
            ...sketchImports,
            ...tiledImports,
            ...tiledFileImports,
            printError: (text: number, length: number): void => report(textAt(text, length)),
            fail(text: number, length: number): never {
                throw Error(textAt(text, length));
            },
        },
        gl: glImports,
        env: { emscripten_notify_memory_growth: onMemoryGrowth },
        wasi_snapshot_preview1: { proc_exit: () => {} }, // abort() traps after it
    });
    useMemory(exports.memory as WebAssembly.Memory);
    useCore(exports as unknown as Core);
    useDefaultId();
    useAudioExports(exports as unknown as AudioExports);
    document.fonts.addEventListener("loadingdone", forgetMeasures);
}
