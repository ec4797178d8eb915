// The page's gamepads.
import { Input, type Post } from "./events";

const mostPads = 4;
/** For each of the game's slots, the browser's index of the pad that has it. */
const slots: (number | undefined)[] = Array(mostPads).fill(undefined);

/** A pad's axes in PadAxis's order, and then its buttons in PadButton's. */
function stateOf({ mapping, axes, buttons }: Gamepad): number[] {
    const axis = (n: number): number => axes[n] ?? 0;
    const pressed = (...all: number[]): number[] => all.map((n) => Number(!!buttons[n]?.pressed));
    if (mapping === "standard") {
        const triggers = [6, 7].map((n) => buttons[n]?.value ?? 0);
        return [...[0, 1, 2, 3].map(axis), ...triggers, ...pressed(0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15)];
    }
    // Of an unknown pad only the first two axes are surely a stick. Another may be a trigger, which rests at -1.
    if (axes.length !== 8)
        return [axis(0), axis(1), 0, 0, 0, 0, ...pressed(0, 1, 2, 3, 4, 5, 8, 9, 10, 11), 0, 0, 0, 0];

    // As Linux gives an Xbox pad. A trigger reads 0 until it has first moved.
    const triggers = [2, 5].map((n) => axis(n) && (axis(n) + 1) / 2);
    const hat = [axis(7) < -0.5, axis(7) > 0.5, axis(6) < -0.5, axis(6) > 0.5].map(Number);
    return [...[0, 1, 3, 4].map(axis), ...triggers, ...pressed(0, 1, 2, 3, 4, 5, 6, 7, 9, 10), ...hat];
}

/**
 * Gamepads have no events. The result reads them, and passes on what has changed. From now on the browser polls for
 * them, which costs it as much as a small game's tick. `late` is for a page that may have missed their announcement.
 */
export function padReader(post: Post, late = false): () => void {
    const axisCount = 6;
    const known: number[][] = [];
    let anyConnected = late; // the call costs more than a small game's tick, and a frame may be denied it
    addEventListener("gamepadconnected", () => (anyConnected = true));
    return () => {
        if (!anyConnected) return;
        anyConnected = false; // until it has answered
        const pads = Array.from(navigator.getGamepads(), (pad) => (pad?.connected ? pad : undefined));
        anyConnected = pads.some(Boolean);
        slots.forEach((index, slot) => {
            if (index === undefined || pads[index]) return;
            slots[slot] = undefined;
            post(Input.PadPlug, slot, false);
        });
        pads.forEach((pad, index) => {
            const slot = slots.indexOf(slots.includes(index) ? index : undefined);
            if (!pad || slot < 0) return;
            const before = slots[slot] === index ? known[slot] : (post(Input.PadPlug, slot, true), []);
            slots[slot] = index;
            (known[slot] = stateOf(pad)).forEach((value, n) => {
                if (value === (before[n] ?? 0)) return;
                if (n < axisCount) post(Input.PadAxis, slot, false, n, value);
                else post(Input.PadButton, slot, !!value, n - axisCount);
            });
        });
    };
}

export const padImports = {
    rumblePad(slot: number, strength: number, duration: number): void {
        const index = slots[slot];
        const motor = index === undefined ? undefined : navigator.getGamepads()[index]?.vibrationActuator;
        const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
        motor?.playEffect("dual-rumble", effect).catch(() => {}); // a pad may have no such motor
    },
};
