// All that is said. The game stands still while the dialogue box is open.
import { icons } from "./art.js";
import { progress } from "./progress.js";
import { display } from "./setup.js";
import { sounds } from "./sounds.js";

export const dialogue = new Limner.ui.DialogueBox(display);
const keeper = (text, choices = []) =>
    dialogue.say(text, { speaker: "The Keeper", portrait: icons.keeper, markup: true, choices });
const king = (text) => dialogue.say(text, { speaker: "The Hollow King", portrait: icons.king });
const tell = (text) => dialogue.say(text, { markup: true });
const bright = (text) => `[color=#ffb648]${text}[/color]`;

export async function talkToKeeper() {
    if (progress.hasGift) return keeper(`The ${bright("key")} lies west of the hall, past the bones. Go well.`);
    await keeper(`A living light! The Hollow King took your village's ${bright("ember")}, and every hearth is cold.`);
    await keeper(`His door is locked. The ${bright("key")} lies west of the hall, and an old shrine lies east.`);
    const gift = await keeper("I have one gift left to give. Which will you take?", [
        "A hotter flame",
        "A stouter heart",
    ]);
    if (gift === 0) progress.power = 3;
    else progress.health = progress.maxHealth += 2;
    progress.hasGift = true;
    sounds.play("treasure");
    await keeper(gift === 0 ? "Then burn bright, and strike first." : "Then stand fast, and outlast him.");
}

export async function meetKing() {
    progress.hasMetKing = true;
    await king("Three hundred years I have been cold. Did you think that I would give it back?");
    await king("Come closer, little candle. I will have your flame too.");
}

export const FINDS = {
    key: () => tell(`You found the ${bright("King's key")}. It opens the door in the Great Hall.`),
    goldHeart: () => tell(`You found a ${bright("heart of gold")}. You can bear one more blow.`),
    ember: () => tell(`The ${bright("last ember")} is still warm. Time to carry it home.`),
};
