// The imports of src/platform/web/events.cpp: input, kept until the game's next frame.
import { Input } from "../host/events";
import { listen } from "../host/input";
import { doubles } from "../host/memory";
import { padImports, padReader } from "../host/pads";
import { Screen } from "../host/screen";
import { textFieldImports } from "../host/text_field";
import { element } from "./status";
export const screen = new Screen((canvas) => (element("#game").replaceChildren(canvas), document.documentElement));
const queue = [];
let playing = false;
export const post = (kind, which = 0, down = false, x = 0, y = 0) => {
    // What is said of the devices is said once, and may come while the game loads.
    if (playing || kind >= Input.KeyLabel)
        queue.push([kind, which, Number(down), x, y]);
};
/** While it plays, the game has the keys and gestures with which a browser would scroll, search or open a menu. */
export function setPlaying(now) {
    playing = now;
}
addEventListener("keydown", (event) => {
    const taken = /^F[3489]$/.test(event.key) && !(event.altKey || event.metaKey);
    if (playing && taken && event.target === document.body)
        event.preventDefault();
});
for (const type of ["wheel", "contextmenu"]) {
    const keep = (event) => playing && event.target === screen.canvas && !event.ctrlKey && event.preventDefault();
    addEventListener(type, keep, { passive: false });
}
listen(() => screen.canvas, post);
export const eventImports = {
    ...padImports,
    ...textFieldImports,
    // Listening starts with the page, or a gamepad that is announced during loading would be missed.
    readGamepads: padReader(post),
    takeEvent(numbers) {
        const event = queue.shift();
        if (event)
            doubles.set(event, numbers >> 3);
        return !!event;
    },
};
