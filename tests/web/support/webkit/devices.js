// Playwright's keyboard and mouse, as WebDriver's actions. `act(source)` performs those of one input source.

/** WebDriver's code points, from U+E000. */
// prettier-ignore
const namedKeys = {
    Backspace: 0x03, Tab: 0x04, Enter: 0x06, Shift: 0x08, Control: 0x09, Alt: 0x0a, Escape: 0x0c, Space: 0x0d,
    PageUp: 0x0e, PageDown: 0x0f, End: 0x10, Home: 0x11, ArrowLeft: 0x12, ArrowUp: 0x13, ArrowRight: 0x14,
    ArrowDown: 0x15, Insert: 0x16, Delete: 0x17, Meta: 0x3d,
    ...Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`F${n + 1}`, 0x31 + n])),
};

function keyValue(key) {
    if (key in namedKeys) return String.fromCharCode(0xe000 + namedKeys[key]);
    return /^(?:Key|Digit)(.)$/.exec(key)?.[1].toLowerCase() ?? key;
}

export function keyboardOf(act) {
    const send = (actions) => act({ type: "key", id: "keyboard", actions });
    const [down, up] = ["keyDown", "keyUp"].map((type) => (key) => ({ type, value: keyValue(key) }));
    return {
        down: (key) => send([down(key)]),
        up: (key) => send([up(key)]),
        press(chord) {
            const keys = chord.split(/\+(?=.)/);
            return send([...keys.map(down), ...keys.reverse().map(up)]);
        },
        type: (text) => send([...text].flatMap((key) => [down(key), up(key)])),
    };
}

export function mouseOf(act) {
    let place = { x: 0, y: 0 };
    const send = (...actions) => act({ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions });
    const move = (x, y) => ({ type: "pointerMove", ...(place = { x: Math.round(x), y: Math.round(y) }) });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ button = "left" } = {}) => ({
        type,
        button: ["left", "middle", "right"].indexOf(button),
    }));
    return {
        move: (x, y) => send(move(x, y)),
        down: (options) => send(down(options)),
        up: (options) => send(up(options)),
        click: (x, y, options) => send(move(x, y), down(options), up(options)),
        wheel: (deltaX, deltaY) =>
            act({ type: "wheel", id: "wheel", actions: [{ type: "scroll", ...place, deltaX, deltaY }] }),
    };
}
