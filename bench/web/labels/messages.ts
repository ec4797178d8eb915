// 500 wrapped labels, each of which says something new in every tick.
//
// The font is monospaced and the width lies between two columns, so that every engine breaks the same lines. The count
// of lines stands for the other scenes' hits.

export const [width, height] = [1280, 720];
export const [count, fontSize, family] = [500, 12, "DejaVu Sans Mono"];
export const [background, ink] = ["#101820", "#ffffff"];
export const lineHeight = 15;
export const columnWidth = (1233 / 2048) * fontSize;
export const wrapWidth = 20.5 * columnWidth;

const heroes = ["Ann", "Bartholomew", "Cleo", "Dmitri", "Eve", "Fernando", "Gus"];
const deeds = ["hits", "ambushes", "freezes", "outwits", "burns"];
const foes = ["rat", "skeleton", "cave troll", "bat", "mimic", "ancient dragon", "slime", "ghoul", "imp"];

export const clock = { tick: 0 };

export const placeOf = (label: number) => ({ x: 8 + (label % 20) * 58, y: 8 + Math.floor(label / 20) * 26 });

/** Its numbers seldom repeat, so no cache of whole texts helps. */
export function messageOf(label: number): string {
    const turn = label * 31 + clock.tick;
    const pick = (words: string[]): string => words[turn % words.length];
    const damage = (label * 7919 + clock.tick * 104729) % 100_000;
    return `${pick(heroes)} ${pick(deeds)} the ${pick(foes)} for ${damage} damage and finds ${turn % 997} gold`;
}
