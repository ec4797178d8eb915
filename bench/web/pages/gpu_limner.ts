// The engine's own API, from limner-engine.mjs, on `gl`. Each orb is a Component.
import type * as Engine from "../../../js/entry/engine";
import { bounce, bursts, period, spark, type Start, startsOf, tweenOf } from "../gpu/motion";
import { count, offerGame, randomSpeed, scene, tick } from "../gpu/rig";
import { background, height, side, width } from "../scenes/orbs";

const { Component, Display, ParticleSystem }: typeof Engine = await import(
    new URL("limner-engine.mjs", location.href).href
);

const display = new Display({ width, height, renderer: "gl" });
Object.assign(window, { display }); // for the profiler
display.backgroundColor(background);
const image = await display.loadImage("orb.png");

class Orb extends Component {
    vx: number;
    vy: number;
    spin: number;

    constructor({ x, y, vx, vy, spin }: Start) {
        super(side, side, image, x, y);
        this.vx = vx;
        this.vy = vy;
        this.spin = spin;
        display.add(this);
    }
}

function scripted(): () => void {
    const orbs = startsOf(scene, count).map((start) => new Orb(start));
    if (scene === "upright") return () => orbs.forEach((orb) => bounce(orb, 0));
    return () =>
        orbs.forEach((orb) => {
            bounce(orb, 0);
            orb.angle += orb.spin;
        });
}

function speeds(): () => void {
    const orbs = startsOf(scene, count).map(({ x, y, vx, vy }) => {
        const orb = new Component(side, side, image, x, y);
        orb.speedX = vx;
        orb.speedY = vy;
        display.add(orb);
        return orb;
    });
    let ticks = 0;
    return () => {
        if (ticks++ % period !== 0 || ticks === 1) return;
        for (const orb of orbs) {
            orb.speedX = -orb.speedX;
            orb.speedY = -orb.speedY;
        }
    };
}

function particles(): () => void {
    const system = new ParticleSystem(display);
    const options = { ...spark, randomSpeed, image, width: side, height: side, life: period };
    return bursts(count, (x, y, size) => system.burst(x, y, size, options));
}

function tweens(): () => void {
    for (const start of startsOf(scene, count)) {
        const { ms, ...to } = tweenOf(start);
        const orb = display.spawn(side, side, image, start.x, start.y);
        display.tween(orb, to, ms, { ease: "inOutSine", yoyo: true, repeat: -1 });
    }
    return () => {};
}

void display.run(tick);
await offerGame({ upright: scripted, turning: scripted, speeds, particles, tweens }[scene]);
