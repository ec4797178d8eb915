// The events that a game may listen to for itself, in a form that a recording can keep, and back.
import { host } from "./panel";
// prettier-ignore
const types = [
    "keydown", "keyup", "keypress", "mousedown", "mouseup", "mousemove", "click", "dblclick", "contextmenu", "wheel",
    "pointerdown", "pointerup", "pointermove", "pointercancel", "touchstart", "touchend", "touchmove", "touchcancel",
    "blur", "focus",
];
// prettier-ignore
const fields = [
    "key", "code", "keyCode", "charCode", "which", "repeat", "altKey", "ctrlKey", "metaKey", "shiftKey", "button",
    "buttons", "detail", "movementX", "movementY", "pointerId", "pointerType", "isPrimary", "deltaX", "deltaY", "deltaMode",
];
const fingerLists = ["touches", "targetTouches", "changedTouches"];
/** Not scripts, since `limner run` adds one. */
const partsOf = (parent) => [...parent.children].filter(({ localName }) => localName !== "script");
export function pathTo(element) {
    const parent = element.parentElement;
    return parent ? [...pathTo(parent), partsOf(parent).indexOf(element)] : [];
}
function describe(event) {
    const found = { type: event.type };
    for (const field of fields)
        found[field] = Reflect.get(event, field) || undefined;
    if (!(event.target instanceof Element))
        return found;
    found.path = pathTo(event.target);
    if (event instanceof KeyboardEvent)
        return found;
    const box = event.target.getBoundingClientRect();
    const placeOf = ({ clientX, clientY }) => ({ x: clientX - box.x, y: clientY - box.y });
    found.size = [box.width, box.height];
    if (event instanceof MouseEvent)
        return { ...found, ...placeOf(event) };
    const fingersIn = (list) => Array.from(list, (touch) => ({ identifier: touch.identifier, ...placeOf(touch) }));
    found.fingers = Object.fromEntries(fingerLists.map((name) => [name, fingersIn(event[name])]));
    return found;
}
/** Gives the game's listeners an event like the one that was described. */
export function dispatch(described) {
    const { type, path, size = [0, 0], x = 0, y = 0, fingers } = described;
    const element = path?.reduce((at, n) => at && partsOf(at)[n], document.documentElement);
    if (!types.includes(type) || (path && !element))
        return;
    const box = element?.getBoundingClientRect() ?? new DOMRect();
    const placeOf = (atX, atY) => ({
        clientX: box.x + atX * (size[0] ? box.width / size[0] : 1),
        clientY: box.y + atY * (size[1] ? box.height / size[1] : 1),
    });
    const init = { ...described, ...placeOf(x, y), bubbles: !!element, cancelable: true, view: window };
    const kinds = {
        key: KeyboardEvent,
        pointer: PointerEvent,
        wheel: WheelEvent,
        touch: UIEvent,
        blur: Event,
        focus: Event,
    };
    const event = new (Object.entries(kinds).find(([start]) => type.startsWith(start))?.[1] ?? MouseEvent)(type, init);
    // A browser without a touch screen may have no TouchEvent.
    for (const name of fingers ? fingerLists : []) {
        const value = fingers?.[name].map((finger) => {
            const at = placeOf(finger.x, finger.y);
            const page = { pageX: at.clientX + scrollX, pageY: at.clientY + scrollY };
            return { identifier: finger.identifier, target: element, ...at, ...page };
        });
        Object.defineProperty(event, name, { value });
    }
    (element ?? window).dispatchEvent(event);
}
/** Moves are many, so they are kept only for a game that listens to them. */
function watchListeners() {
    const wanted = new Set();
    const plain = EventTarget.prototype.addEventListener;
    EventTarget.prototype.addEventListener = function (type, listener, options) {
        const isEngines = (this ?? window) === window && Object(options).capture && Object(options).passive;
        if (!isEngines)
            wanted.add(type);
        plain.call(this, type, listener, options);
    };
    return (event) => !event.type.endsWith("move") ||
        wanted.has(event.type) ||
        event.composedPath().some((target) => Reflect.get(target, `on${event.type}`));
}
function intercept(onEvent) {
    const listener = (event) => {
        if (event.isTrusted && (event.target === window || !(event instanceof FocusEvent)))
            onEvent(event);
    };
    for (const type of types)
        addEventListener(type, listener, { capture: true, passive: type !== "mousedown" });
}
const isSecret = (target) => target instanceof HTMLInputElement && target.type === "password";
/** Describes the player's events, before the game hears of them. A click on the tools is theirs alone. */
export function watchEvents(keep, onOwnClick) {
    intercept((event) => {
        const { target, type } = event;
        if (target === host && /down|start|click/.test(type)) {
            event.stopImmediatePropagation();
            if (type === "mousedown")
                event.preventDefault(); // or the button would take the keys
            if (type === "click")
                onOwnClick();
        }
        else if (isWanted(event) && !isSecret(event.composedPath()[0])) {
            keep(describe(event));
        }
    });
    const isWanted = watchListeners();
}
/** Keeps the player's events from the game. */
export function blockEvents() {
    intercept((event) => event.stopImmediatePropagation());
}
