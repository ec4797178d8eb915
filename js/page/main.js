// The script of a C++ game's page. It loads what limner_game() has put beside it or `limner export` inside it, and plays.
import { printError } from "../host/system";
import { loadAssets } from "./assets";
import { download, request } from "./download";
import { play } from "./program";
import { showNotice } from "./status";
async function compile(code) {
    const typicalSize = 300_000; // a server that compresses as it sends tells no length
    const file = await download(code, Number(code.headers.get("Content-Length") ?? typicalSize));
    return WebAssembly.compile(await file.arrayBuffer());
}
async function start() {
    const [code, manifest] = await Promise.all([
        request("game.wasm"),
        request("game.json").then((response) => response.json()),
    ]);
    const [module] = await Promise.all([compile(code), loadAssets(manifest.assets)]);
    await play(module, manifest.touchKeys);
}
start().catch((error) => {
    printError(`cannot load the game: ${error.message}`);
    showNotice(`Cannot load the game: ${error.message}`);
});
