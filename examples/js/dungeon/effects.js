// Particles, slow motion and the like, which give the game its feel and change none of its rules.
import { display, LAYER } from "./setup.js";

const { ParticleSystem } = Limner;

export const FIRE = ["#fff6c2", "#ffd257", "#f58a2b"];
export const MAGIC = ["#fbe3ff", "#e08bff", "#9560d1"];

let particles;

/** A scene's particles end with it, so each makes its own. */
export function resetParticles() {
    particles = Object.assign(new ParticleSystem(display), { layer: LAYER.glow });
}

export function burst({ x, y }, count, colors, randomSpeed = 4) {
    const look = { width: 2, height: 2, colors, alphaFade: 0, scaleFade: 0.03, randomLife: true };
    particles.burst(x, y - 4, count, { ...look, life: 28, randomSpeed, friction: 0.9, gravity: 0.04 });
}

export function embers(x, y, rate = 3, randomOffset = 5) {
    const look = { width: 1, height: 1, colors: FIRE, alphaFade: 0.012, life: 80 };
    particles.createEmitter(x, y, {
        ...look,
        rate,
        randomOffset,
        speedY: -0.35,
        friction: 1,
        randomSpread: true,
        speed: 0.12,
    });
}

/** A light that dies away. */
export function glare(at, radius, color, ms) {
    const light = display.addLight(at, radius, color);
    display.tween(light, { alpha: 0 }, ms, { onDone: () => light.destroy() });
}

/** Slows the level down, and lets it gather speed again over `ms` of its own time. */
export function slowMotion(scale, ms) {
    const time = display.scenes.time("level");
    time.scale = scale;
    display.tween(time, { scale: 1 }, ms, { ease: "in" });
}

export function shockWave(at) {
    Object.assign(display.camera.effects, { ripple: 5, rippleCenter: at, rippleRadius: 0, rippleWidth: 20 });
    display.tween(display.camera.effects, { rippleRadius: 220, ripple: 0 }, 700, { ease: "linear" });
}
