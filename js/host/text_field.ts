// An unseen text box that has the focus while one of the game's fields is typed in. Only a real one brings up a phone's
// keyboard, an input method, or a paste. Each change of its text is posted as what was taken back and what was typed.
import { type Post, postText } from "./events";
import { ints, textAt } from "./memory";

/** It always holds this at least, or a phone's Backspace would have nothing to delete, and go unheard. */
const filler = " ".repeat(8);
const longestPaste = 2 ** 14;

let box: HTMLInputElement | undefined;
let known = filler;
let target: { canvas(): HTMLCanvasElement; post: Post } | undefined;

export const isOnTextField = (event: Event): boolean => event.target === box;

function refill(): void {
    if (box) box.value = known = filler;
}

function onInput(event: Event): void {
    const [before, now] = [[...known], [...(known = box?.value ?? "")]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) ++same;
    if (target) postText(target.post, "\b".repeat(before.length - same) + now.slice(same, longestPaste).join(""));
    if (!(event as InputEvent).isComposing && (!known.startsWith(filler) || now.length > longestPaste)) refill();
}

/** The game's field does the editing itself, and this box's caret must stay at its end. */
export function keepFromTextField(event: KeyboardEvent): void {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[acxzy]$/i.test(event.key);
    const edits = isShortcut || /^(Arrow.+|Backspace|Delete|Home|End|Tab|Enter)$/.test(event.key);
    if (!isOnTextField(event) || event.isComposing || !edits) return;
    event.preventDefault();
    refill();
}

export function listenToTextField(canvas: () => HTMLCanvasElement, post: Post, signal: AbortSignal): void {
    target = { canvas, post };
    // A press on the canvas takes the focus away, and a phone shows its keyboard only for a focus in a gesture.
    const refocus = (event: Event): void => {
        if (!box?.isConnected || event.target !== canvas()) return;
        if (event.type === "touchend") box.blur();
        box.focus({ preventScroll: true });
    };
    for (const type of ["touchend", "click"]) addEventListener(type, refocus, { signal, capture: true, passive: true });
    signal.addEventListener("abort", () => box?.remove());
}

export const textFieldImports = {
    setTextField(address: number): void {
        if (!address || !target) return box?.remove();
        const canvas = target.canvas();
        const outer = canvas.getBoundingClientRect();
        const [x, y, width, height] = ints
            .subarray(address >> 2, (address >> 2) + 4)
            .map((pixels) => (pixels * outer.width) / canvas.width);
        box ??= Object.assign(document.createElement("input"), {
            oninput: onInput,
            autocapitalize: "off",
            spellcheck: false,
        });
        // iOS zooms the page to any smaller font.
        box.style.cssText = `position: fixed; left: ${outer.x + x}px; top: ${outer.y + y}px; width: ${width}px;
            height: ${height}px; padding: 0; border: 0; font-size: 16px; opacity: 0; pointer-events: none`;
        if (box.isConnected) return;
        canvas.after(box);
        refill();
        box.focus({ preventScroll: true });
    },
    copyText(text: number, size: number): void {
        navigator.clipboard?.writeText(textAt(text, size)).catch(() => {}); // a frame may be refused it
    },
};
