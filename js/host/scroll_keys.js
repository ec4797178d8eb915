// Keeps Space, the arrows and the like from scrolling the page while the player is playing, and only then.
import { elementsOf, usesKey } from "./controls";
function isScrollingBox(element) {
    if (element === document.documentElement || element === document.body)
        return false;
    const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
    return overflows && /auto|scroll/.test(getComputedStyle(element).overflow);
}
/** Whether the page has little but the game: it does not scroll, or the canvas is at least half of its height. */
function isWholePage(box) {
    const page = document.scrollingElement ?? document.documentElement;
    return page.scrollHeight <= Math.max(innerHeight, 2 * box.height);
}
const isInView = (box) => box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
/**
 * The game has the keys while its canvas is in view, and either has the focus or was the last thing pressed. On a page
 * that has little else it needs no press. Tab, or a press elsewhere, gives the keys back to a longer page.
 */
export function blockScrollKeys(canvas, signal) {
    let lastPress = "elsewhere";
    const onPress = (event) => {
        const { left, right, top, bottom } = canvas().getBoundingClientRect();
        const { clientX: x, clientY: y } = event;
        const scrollingBox = elementsOf(event).find(isScrollingBox);
        // A score or a menu that lies over the canvas is part of the game, unless it scrolls.
        const isOverCanvas = x >= left && x < right && y >= top && y < bottom;
        const isOnGame = isOverCanvas && (!scrollingBox || scrollingBox.contains(canvas()));
        if (isOnGame || event.composedPath()[0] === canvas())
            lastPress = "game";
        else
            lastPress = scrollingBox ? "scrolling box" : "elsewhere";
    };
    const block = (event) => {
        if (event.altKey || event.metaKey)
            return; // shortcuts, such as Back
        const [focused] = elementsOf(event);
        if (focused && !focused.contains(canvas()) && focused !== document.body && usesKey(focused, event.key))
            return;
        const box = canvas().getBoundingClientRect();
        const isPlaying = lastPress === "game" || focused === canvas() || (lastPress === "elsewhere" && isWholePage(box));
        if (isPlaying && isInView(box))
            event.preventDefault();
    };
    const onKeyDown = (event) => {
        if (event.key === "Tab")
            lastPress = "elsewhere";
        const switchesTabs = event.ctrlKey && /^Page/.test(event.key);
        if (/^(Arrow.*|Page.*|Home|End)$/.test(event.key) && !switchesTabs)
            block(event);
    };
    addEventListener("pointerdown", onPress, { capture: true, passive: true, signal });
    addEventListener("keydown", onKeyDown, { signal });
    // Space scrolls on keypress. Cancelling its keydown would hide that event from the page's own listeners.
    addEventListener("keypress", (event) => event.key === " " && block(event), { signal });
}
