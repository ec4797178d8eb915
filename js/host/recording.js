// The import of src/tools/web/replay_storage.cpp. A page cannot write a file, so it keeps the recording and offers it.
import { bytesAt, textAt } from "./memory";
let kept = new Uint8Array(0);
let length = 0;
/** The recording so far, as a whole file. */
export const recording = () => kept.slice(0, length);
export function recordingButton() {
    const button = document.createElement("button");
    button.textContent = "Save the recording";
    button.style.cssText = "position:fixed;top:8px;right:8px;z-index:9;font:14px system-ui,sans-serif";
    button.tabIndex = -1;
    button.onmousedown = (event) => event.preventDefault(); // or the game would lose the keys
    return button;
}
export function download(name, file) {
    const link = document.createElement("a");
    link.download = name.endsWith(".replay") ? name : `${name}.replay`; // whoever wrote the link chose it
    link.href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    link.click();
    URL.revokeObjectURL(link.href);
}
function offer(name) {
    document.body.append(Object.assign(recordingButton(), { onclick: () => download(name, recording()) }));
}
/** Called as a recording begins, to offer it to the player. */
export const recordingHooks = { offer };
export const recordingImports = {
    keepRecording(name, size, offset, piece, count) {
        if (length === 0)
            recordingHooks.offer(textAt(name, size));
        length = offset + count;
        if (length > kept.length) {
            const larger = new Uint8Array(2 * length);
            larger.set(kept);
            kept = larger;
        }
        kept.set(bytesAt(piece, count), offset);
    },
};
