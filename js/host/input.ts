// The page's keyboard, pointers and focus.
import { canvasPoint } from "./canvas_layout";
import { isOnControl } from "./controls";
import { Input, type Post } from "./events";
import { listenToKeys } from "./keys";
import { blockScrollKeys } from "./scroll_keys";
import { listenToTextField } from "./text_field";

export { contentBox } from "./canvas_layout";

export interface ListenOptions {
    /** A press counts anywhere on the page but on its own controls. Otherwise it must start on the canvas. */
    pressAnywhere?: boolean;
}

/** In MouseButton's order, their bits in `buttons`. */
const mouseButtons = [1, 4, 2];

function listenToPointers(
    canvas: () => HTMLCanvasElement,
    post: Post,
    pressAnywhere: boolean,
    options: AddEventListenerOptions,
): void {
    const fingers = new Set<number>();
    let buttons = 0;
    let [x, y] = [0, 0];
    const isForGame = (event: PointerEvent): boolean =>
        event.composedPath()[0] === canvas() || (pressAnywhere && !isOnControl(event));
    // Once a press has started, it is followed wherever it goes.
    const onPointer = (event: PointerEvent): void => {
        const starts = event.type === "pointerdown" && isForGame(event);
        const place = canvasPoint(canvas(), event.clientX, event.clientY);
        // A canvas that is hidden has no places, but a press that began on it must still end.
        if (place) [x, y] = place;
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

/** Posts the page's input, and keeps the game's keys from scrolling the page, until the result is called. */
export function listen(
    canvas: () => HTMLCanvasElement,
    post: Post,
    { pressAnywhere = false }: ListenOptions = {},
): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    const options = { capture: true, passive: true, signal }; // so that the page's own listeners cannot hide a release
    listenToKeys(post, options);
    listenToPointers(canvas, post, pressAnywhere, options);
    blockScrollKeys(canvas, signal);
    listenToTextField(canvas, post, signal);
    addEventListener("blur", () => post(Input.FocusLost), { signal });
    addEventListener("focus", () => post(Input.FocusGained), { signal });
    const onVisibility = (): void =>
        post(document.hidden || !document.hasFocus() ? Input.FocusLost : Input.FocusGained);
    document.addEventListener("visibilitychange", onVisibility, { signal });
    if (matchMedia("(pointer: coarse)").matches) post(Input.Handheld);
    return () => listening.abort();
}
