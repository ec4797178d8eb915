// The labels as a user of the engine's own API would write them, in an ordinary font.
import { Display, Tctxt } from "../../../js/entry/engine";
import { offerGame } from "../game/player";
// prettier-ignore
import {
    background, clock, count, family, fontSize, height, ink, lineHeight, messageOf, placeOf, width, wrapWidth,
} from "../labels/messages";
import { takeFrames } from "../scenes/frames";

const display = new Display({ width, height });
Object.assign(window, { display }); // a profile counts its ticks
display.backgroundColor(background);
const style = { font: `${fontSize}px ${family}`, wrapWidth, lineHeight: lineHeight / fontSize };
const labels = Array.from({ length: count }, (_, i) =>
    display.spawn(new Tctxt("", { ...style, ...placeOf(i), color: ink, baseline: "top" })),
);

const frame = takeFrames();
void display.run(() => {
    ++clock.tick;
    labels.forEach((label, i) => (label.text = messageOf(i)));
});
frame(); // the first makes no tick
offerGame({
    get tick() {
        return clock.tick;
    },
    get hits() {
        const linesOf = ({ text }: Tctxt): number => Math.round(display.measureText(text, style).height / lineHeight);
        return labels.reduce((lines, label) => lines + linesOf(label), 0);
    },
    skip: () => ++clock.tick,
    frame,
});
