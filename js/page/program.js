// A game's module, from its start to its end. The other side is src/app/web/play.cpp.
import { audioImports, endAudio, useAudioExports } from "../host/audio";
import { formatImports } from "../host/formats";
import { glImports } from "../host/gl";
import { textAt, useMemory } from "../host/memory";
import { recordingImports } from "../host/recording";
import { storageImports } from "../host/storage";
import { endSockets, socketImports, useSocketExports } from "../host/socket";
import { printError, systemImports } from "../host/system";
import { addressOf, assetImports } from "./assets";
import { decompress } from "../host/decompress";
import { eventImports, screen, setPlaying } from "./events";
import { envImports, flushStreams, orElseFailing, wasiImports } from "../host/libc";
import { screenImports } from "../host/screen";
import { hideProgress, showNotice } from "./status";
import { textImports } from "../host/text";
import { showTouchKeys } from "./touch_keys";
let game;
let pendingCall;
let ended = false;
/** Both of these are set just before the module traps on purpose. */
let leavingMain = false;
let exitStatus;
/** What the engine has last printed in the present call. If the game then fails, this is why. */
let lastMessage = "";
const imports = {
    gl: glImports,
    env: orElseFailing(envImports),
    wasi_snapshot_preview1: orElseFailing({ ...wasiImports, proc_exit: (status) => (exitStatus = status) }),
    limner: {
        ...systemImports,
        ...formatImports,
        decompress,
        ...audioImports,
        ...socketImports,
        ...assetImports,
        ...textImports,
        ...screenImports,
        ...eventImports,
        ...storageImports,
        ...recordingImports,
        printError: (text, size) => printError((lastMessage = textAt(text, size))),
        makeCall: () => pendingCall(),
        requestFrames: () => (leavingMain = true),
    },
};
function end(error) {
    ended = true;
    setPlaying(false);
    endAudio();
    endSockets();
    showTouchKeys([]);
    flushStreams();
    if (exitStatus === 0)
        return showNotice("The game has ended.");
    if (exitStatus === undefined)
        reportError(error); // which gives the console its stack
    const cause = exitStatus ? lastMessage || `its exit status is ${exitStatus}` : error.message;
    showNotice(`The game has failed: ${cause}`);
}
/** Every call into the module goes through this, since any may be its last. */
function enter(call) {
    pendingCall = call;
    leavingMain = false;
    lastMessage = "";
    try {
        game.guardCall();
    }
    catch (error) {
        if (!leavingMain)
            end(error);
    }
}
export async function play(module, touchKeys) {
    game = (await WebAssembly.instantiate(module, imports)).exports;
    useMemory(game.memory);
    useAudioExports({ clipLoaded: (...result) => enter(() => game.clipLoaded(...result)) }, addressOf);
    useSocketExports({ wakeNetwork: (network) => enter(() => game.wakeNetwork(network)) });
    hideProgress();
    showTouchKeys(touchKeys);
    setPlaying(true);
    screen.use();
    enter(game._start);
    let before;
    const onFrame = (now) => {
        if (ended)
            return; // a new size would clear its last frame
        const seconds = (now - (before ?? now)) / 1000;
        before = now;
        screen.use();
        enter(() => game.playFrame(seconds));
        requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
}
