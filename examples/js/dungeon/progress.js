// How far the player has come. It is saved at the door of each room.
import { display } from "./setup.js";

const fresh = () => ({
    room: 0,
    /** The step across the dungeon's grid by which the hero came in. */
    heading: { x: 0, y: -1 },
    health: 5,
    maxHealth: 5,
    power: 2,
    hasGift: false,
    hasKey: false,
    hasUnlocked: false,
    hasMetKing: false,
    // These three hold rooms' numbers.
    visited: [],
    cleared: [],
    looted: [],
    ticks: 0,
    deaths: 0,
});

export const progress = fresh();

const saved = () => ({ ...fresh(), ...JSON.parse(display.save.text("progress", "{}")) });
const write = (state) => display.save.set("progress", JSON.stringify(state));

export const hasSave = () => display.save.has("progress");
export const saveProgress = () => write(progress);
export const eraseSave = () => display.save.remove("progress");

/** Goes on from the save, or from the beginning if there is none. */
export function play() {
    Object.assign(progress, saved());
    display.scenes.go("level", { transition: "iris", ms: 900 });
}

/** The room will start again as it was found, but with full health. The clock is not put back. */
export function saveDeath() {
    const { ticks, deaths, hasMetKing } = progress;
    const atDoor = saved();
    write({ ...atDoor, health: atDoor.maxHealth, deaths: deaths + 1, ticks, hasMetKing });
}
