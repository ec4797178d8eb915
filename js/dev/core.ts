// What src/script/dev adds to the module, and the means to stand between the engine and the rest of it.
import { bytesAt } from "../host/memory";
import { answer, type Core, core, replaceCore } from "../limn/core";
import "../limn/game"; // which makes the module

type Address = number;
/** What reply() gave. */
type Text = number;
type Flag = boolean | number;

interface DevCore extends Core {
    // taping.cpp
    seed(seed: number): void;
    random(): number;
    nameTape(name: Text): void;
    loadReplay(file: Text): number;
    refuseReplay(cause: Text): void;
    newTapedSave(id: Text, isOwn: Flag, inMemory: Flag): Address;
    startRecording(id: Text, isOwn: Flag, date: number): void;
    startReplay(id: Text, isOwn: Flag): void;
    keepInput(kind: number, which?: number, down?: Flag, x?: number, y?: number): void;
    beginTick(): number;
    readInput(index: number): void;
    endTick(stopped: Flag): void;
    readTape(): void;
    readProgress(): void;
    readRecording(): void;

    // overlay_view.cpp
    overlayTakes(kind: number, which: number, down: Flag): Flag;
    showOverlay(): void;
    isOverlayShown(): Flag;
    isPaused(): Flag;
    takeSteps(): number;
    noteFrame(seconds: number, tickSeconds: number, drawSeconds: number): void;
    noteNetwork(...figures: number[]): void;
    drawOverlay(scale: number, progress: number): void;

    // reloading.cpp
    readWatchedMap(path: Text): Address;
    forgetMap(map: Address): void;
    watchedMap(index: number): Address;
    reloadMap(map: Address): Flag;
    forgetPictures(): void;
}

/** The module's own exports, whatever stands in for them in the engine's `core`. */
export const dev = core as DevCore;

/** Has the engine call these in place of the module's. */
export function standIn(calls: Partial<Core>): void {
    replaceCore({ ...core, ...calls });
}

/** A copy of what the last call gave with answerBytes(). */
export function answeredBytes(): Uint8Array<ArrayBuffer> {
    const [address, size] = answer(2);
    return bytesAt(address, size).slice();
}

export const answeredText = (): string => new TextDecoder().decode(answeredBytes());
