import { addOrb, Component, display, makeOrb, playWithLimner } from "../scenes/limner";
import { drawSquare, foreignImage, isOrdinary, pattern, type Pattern } from "../scenes/mix";
import { bounce, type Orb, step } from "../scenes/orbs";
import { loadImage } from "../scenes/plain";

await loadImage(foreignImage);

function bounceAll(orbs: Component[]): void {
    for (const orb of orbs) bounce(orb);
}

function addSquare(orb: Orb): Component {
    const square = addOrb(orb);
    square.update = (context = display.context) => drawSquare(context, square);
    return square;
}

const games: Record<Pattern, () => Promise<void>> = {
    beneath: () =>
        playWithLimner(
            (orb, i) => (isOrdinary(i) ? addOrb(orb) : orb),
            (things) => {
                for (const thing of things) {
                    if (thing instanceof Component) {
                        bounce(thing);
                    } else {
                        step(thing);
                        drawSquare(display.context, thing);
                    }
                }
            },
        ),
    between: () =>
        playWithLimner(
            (orb, i) => (isOrdinary(i) ? makeOrb(orb) : orb),
            (things) => {
                for (const thing of things) {
                    step(thing);
                    if (thing instanceof Component) thing.update(display.context);
                    else drawSquare(display.context, thing);
                }
            },
        ),
    replaced: () => playWithLimner((orb, i) => (isOrdinary(i) ? addOrb(orb) : addSquare(orb)), bounceAll),
    unreadable: () => playWithLimner((orb, i) => addOrb(orb, isOrdinary(i) ? undefined : foreignImage), bounceAll),
};

await games[pattern]();
