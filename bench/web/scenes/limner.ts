// limner.js as a game has it: from a script tag, with every setting at its default.
import type * as Engine from "../../../js/entry/limner";
import { nextFrame, takeFrames } from "./frames";
import { background, height, type Orb, side, width } from "./orbs";
import { loadImage } from "./plain";
import { countTick, offer, query } from "./stage";

export const { AnimatedSprite, Component, Display, Limner, ParticleSystem, Tctxt } =
    globalThis as unknown as typeof Engine;
export type Component = Engine.Component;

declare global {
    interface Window {
        /** A profile counts its ticks. */
        display: Engine.Display;
    }
}

export const display = (window.display = new Display());

export function makeOrb({ x, y, speedX, speedY }: Orb, image = "orb.png"): Component {
    const orb = new Component(side, side, image, x, y, "image");
    orb.speedX = speedX;
    orb.speedY = speedY;
    return orb;
}

export function addOrb(orb: Orb, image?: string): Component {
    const component = makeOrb(orb, image);
    display.add(component);
    return component;
}

/** For a profile, in which a slow frame must not be followed by more ticks. */
async function tickInEachFrame(): Promise<never> {
    const frame = takeFrames();
    for (;;) {
        await nextFrame();
        frame();
    }
}

/** `make` gives each orb its Component, and `update` is the game's part of a tick. */
export async function playWithLimner<Thing extends Component | Orb>(
    make: (orb: Orb, index: number) => Thing,
    update: (things: Thing[]) => void,
): Promise<void> {
    await loadImage("orb.png");
    let things: Thing[] = [];
    display.onUpdate = () => {
        countTick();
        update(things);
    };
    if (query.has("stepped")) void tickInEachFrame();
    display.perform();
    display.start(width, height);
    display.backgroundColor(background);
    offer({
        populate(orbs) {
            for (const thing of things) if (thing instanceof Component) thing.destroy();
            things = orbs.map(make);
        },
        pause: () => display.stop(),
        resume: () => display.start(width, height),
    });
}
