// The page's keyboard, pointers and gamepads, as the events of src/platform/web/input.hpp.

export enum Input {
    Key,
    Typed,
    MouseMove,
    MouseButton,
    Wheel,
    Touch,
    PadPlug,
    PadButton,
    PadAxis,
    FocusLost,
}

/** `which` is the key, byte, button, finger or pad. A place is in the canvas's own pixels. */
export type Post = (kind: Input, which?: number, down?: boolean, x?: number, y?: number) => void;

const mostPads = 4;
/** In PadButton's order, their numbers in the standard mapping. */
const padButtons = [0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15];
/** In MouseButton's order, their bits in `buttons`. */
const mouseButtons = [1, 4, 2];

/** Whether a key press is meant for a text box of the page. */
function isTyping(event: Event): boolean {
    const target = event.composedPath()[0];
    if (target instanceof HTMLInputElement) return !/^(button|checkbox|radio|range|submit|reset)$/.test(target.type);
    return target instanceof HTMLTextAreaElement || (target instanceof HTMLElement && target.isContentEditable);
}

/** Undoes whatever CSS has done to the canvas: its size, scale, border, padding and `object-fit: contain`. */
function placeOn(canvas: HTMLCanvasElement, event: MouseEvent): [x: number, y: number] {
    const box = canvas.getBoundingClientRect();
    const style = getComputedStyle(canvas);
    const edge = (side: "Left" | "Right" | "Top" | "Bottom"): number =>
        parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]);
    // Measured from the middle of the content, which is where a contained picture's is too.
    const along = (share: number, size: string, before: number, after: number, pixels: number): number[] => {
        const content = parseFloat(size) - (style.boxSizing === "border-box" ? before + after : 0);
        return [share * (before + content + after) - before - content / 2, pixels / content];
    };
    const { width, height } = canvas;
    const [x, across] = along((event.clientX - box.x) / box.width, style.width, edge("Left"), edge("Right"), width);
    const [y, down] = along((event.clientY - box.y) / box.height, style.height, edge("Top"), edge("Bottom"), height);
    const even = style.objectFit === "contain" ? Math.max(across, down) : 0;
    // Without the errors of the divisions, which would put a press on a grid's line in the cell before it.
    const exact = (place: number): number => Math.round(place * 1e9) / 1e9 + 0;
    return [exact(width / 2 + x * (even || across)), exact(height / 2 + y * (even || down))];
}

function listenToKeys(post: Post, options: AddEventListenerOptions): void {
    const held = new Set<number>();
    const release = (key: number): void => {
        if (held.delete(key)) post(Input.Key, key, false);
    };
    const onDown = (event: KeyboardEvent): void => {
        if (isTyping(event) || !(event.keyCode > 0 && event.keyCode < 256)) return;
        held.add(event.keyCode);
        post(Input.Key, event.keyCode, true);
        const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
        if (!isShortcut && /^.$/u.test(event.key))
            for (const byte of new TextEncoder().encode(event.key)) post(Input.Typed, byte);
    };
    // macOS sends no keyup for a key that is let go under Command.
    const onUp = (event: KeyboardEvent): void =>
        event.key === "Meta" ? held.forEach(release) : release(event.keyCode);
    addEventListener("keydown", onDown, options);
    addEventListener("keyup", onUp, options);
}

function listenToPointers(canvas: () => HTMLCanvasElement, post: Post, options: AddEventListenerOptions): void {
    const fingers = new Set<number>();
    let buttons = 0;
    let [x, y] = [0, 0];
    // A press must start on the canvas. It is then followed wherever it goes.
    const onPointer = (event: PointerEvent): void => {
        const starts = event.type === "pointerdown" && event.composedPath()[0] === canvas();
        const place = placeOn(canvas(), event);
        // A canvas that is hidden has no places, but a press that began on it must still end.
        if (place.every(isFinite)) [x, y] = place;
        else if (!buttons && !fingers.size) return;
        if (event.pointerType === "touch") {
            if (starts) fingers.add(event.pointerId);
            if (!fingers.has(event.pointerId)) return;
            const ends = event.type === "pointerup" || event.type === "pointercancel";
            if (ends) fingers.delete(event.pointerId);
            return post(Input.Touch, event.pointerId, !ends, x, y);
        }
        post(Input.MouseMove, 0, false, x, y);
        const now = starts || buttons ? event.buttons : 0;
        mouseButtons.forEach((bit, button) => (now ^ buttons) & bit && post(Input.MouseButton, button, !!(now & bit)));
        buttons = now;
    };
    const onWheel = (event: WheelEvent): void => {
        if (event.composedPath()[0] === canvas())
            post(Input.Wheel, 0, false, -event.deltaY / [100, 3, 1][event.deltaMode]);
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
        addEventListener(type, onPointer, options);
    addEventListener("wheel", onWheel, options);
}

/**
 * Gamepads have no events. The result reads them, and passes on what has changed. From now on the browser polls for
 * them, which costs it as much as a small game's tick. `late` is for a page that may have missed their announcement.
 */
export function padReader(post: Post, late = false): () => void {
    const known: number[][] = [];
    let anyConnected = late; // the call costs more than a small game's tick, and a frame may be denied it
    addEventListener("gamepadconnected", () => (anyConnected = true));
    return () => {
        if (!anyConnected) return;
        anyConnected = false; // until it has answered
        const pads = navigator.getGamepads();
        anyConnected = pads.some(Boolean);
        for (let index = 0; index < mostPads; ++index) {
            const pad = pads[index];
            const before = known[index] ?? [];
            const button = (n: number): number => pad?.buttons[n]?.value ?? 0;
            const axes = [0, 1, 2, 3].map((n) => pad?.axes[n] ?? 0).concat(button(6), button(7));
            const presses = padButtons.map((n) => Number(!!pad?.buttons[n]?.pressed));
            known[index] = [Number(!!pad?.connected), ...axes, ...presses];
            known[index].forEach((value, n) => {
                if (value === (before[n] ?? 0)) return;
                if (n === 0) post(Input.PadPlug, index, !!value);
                else if (n <= axes.length) post(Input.PadAxis, index, false, n - 1, value);
                else post(Input.PadButton, index, !!value, n - 1 - axes.length);
            });
        }
    };
}

/** Posts events from now on. */
export function listen(canvas: () => HTMLCanvasElement, post: Post): void {
    const options = { capture: true, passive: true }; // so that the page's own listeners cannot hide a release
    listenToKeys(post, options);
    listenToPointers(canvas, post, options);
    const letGo = (): void => post(Input.FocusLost);
    addEventListener("blur", letGo);
    document.addEventListener("visibilitychange", letGo);
}
