// Buttons that stand in for keys on a touch screen: the TOUCH_KEYS of limner_game().
import { Input } from "../host/events";
import { post } from "./events";
import { element } from "./status";
const keyCodes = { Enter: 13, Shift: 16, Escape: 27, Space: 32 };
const [left, up, right, down] = [37, 38, 39, 40];
/** A thumb on the round pad points one of eight ways, or rests in the middle. */
function arrowsAt(pad, event) {
    const box = pad.getBoundingClientRect();
    const x = event.clientX - box.x - box.width / 2;
    const y = event.clientY - box.y - box.height / 2;
    const least = Math.max(box.width / 10, Math.hypot(x, y) * Math.sin(Math.PI / 8));
    return [-x > least && left, -y > least && up, x > least && right, y > least && down].filter((key) => key !== false);
}
function buttonFor(name) {
    const button = document.createElement("div");
    button.textContent = button.dataset.key = name;
    let held = [];
    const hold = (keys) => {
        for (const key of held)
            if (!keys.includes(key))
                post(Input.Key, key, false);
        for (const key of keys)
            if (!held.includes(key))
                post(Input.Key, key, true);
        held = keys;
    };
    const press = (event) => hold(name === "Arrows" ? arrowsAt(button, event) : [keyCodes[name] ?? name.charCodeAt(0)]);
    button.onpointerdown = (event) => {
        button.setPointerCapture(event.pointerId);
        press(event);
    };
    button.onpointermove = (event) => button.hasPointerCapture(event.pointerId) && press(event);
    button.onpointerup = button.onpointercancel = () => hold([]);
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
}
export function showTouchKeys(names) {
    element("#keys").replaceChildren(...names.map(buttonFor));
}
