// The page's keyboard.
import { isTyping } from "./controls";
import { Input, postText } from "./events";
import { isOnTextField, keepFromTextField } from "./text_field";
/** Semicolon, Equal, Minus and Meta, from Firefox's key codes to those of other browsers and of `Key`. */
const firefoxKeys = { 59: 186, 61: 187, 173: 189, 224: 91 };
/** The key code of every key while an input method has it. */
const composing = 229;
// prettier-ignore
const signPlaces = {
    Semicolon: 186, Equal: 187, Comma: 188, Minus: 189, Period: 190, Slash: 191, Backquote: 192, BracketLeft: 219,
    Backslash: 220, BracketRight: 221, Quote: 222,
};
/** The key that a US keyboard has at a place, if layouts differ there. */
function placeOf(code = "") {
    return /^(Key|Digit).$/.test(code) ? code.charCodeAt(code.length - 1) : signPlaces[code];
}
function keyCodeOf({ key, keyCode, code }) {
    if (keyCode === composing || keyCode === 0)
        return placeOf(code) ?? (code === "Space" ? 32 : 0);
    return key === "AudioVolumeMute" ? keyCode : (firefoxKeys[keyCode] ?? keyCode); // 173 in other browsers
}
export function listenToKeys(post, options) {
    /** By place, since two places may have one key, as both Shifts do. */
    const held = new Map();
    let hasRelabelled = false; // until then every key is at its own place, and nothing need be said
    const label = (place, key) => {
        hasRelabelled ||= !!place && place !== key;
        if (place && hasRelabelled)
            post(Input.KeyLabel, place, false, key);
    };
    const release = (place) => {
        const key = held.get(place);
        if (held.delete(place) && ![...held.values()].includes(key))
            post(Input.Key, key, false);
    };
    const onDown = (event) => {
        const isOnField = isOnTextField(event);
        const key = held.get(event.code) ?? keyCodeOf(event);
        if ((isOnField ? event.keyCode === composing : isTyping(event)) || !(key > 0 && key < 256))
            return;
        held.set(event.code || key, key);
        label(placeOf(event.code), key);
        post(Input.Key, key, true);
        const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
        if (!isOnField && !isShortcut && /^.$/u.test(event.key))
            postText(post, event.key);
    };
    // macOS sends no keyup for a key that is let go under Command.
    const onUp = (event) => (event.key === "Meta" ? [...held.keys()] : [event.code, keyCodeOf(event)]).forEach(release);
    addEventListener("keydown", onDown, options);
    addEventListener("keyup", onUp, options);
    addEventListener("keydown", keepFromTextField, { signal: options.signal });
    addEventListener("blur", () => held.clear(), { signal: options.signal });
    // Only Chromium tells the layout. Elsewhere each key is learnt as it is pressed.
    navigator.keyboard?.getLayoutMap().then((layout) => layout.forEach((letter, code) => {
        if (/^[a-z]$/.test(letter) && !options.signal?.aborted)
            label(placeOf(code), letter.toUpperCase().charCodeAt(0));
    }), () => { });
}
