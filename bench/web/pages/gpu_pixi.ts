// PixiJS's Sprites, or a ParticleContainer that uploads only the properties that the scene changes.
import { count, offerGame, randomSpeed, scene, tick } from "../gpu/rig";
import { Assets, Particle, ParticleContainer, Sprite, type Texture } from "pixi.js";
import { bounce, bursts, period, spark, type Start, startsOf } from "../gpu/motion";
import { background, height, side, width } from "../scenes/orbs";
import { startPixi } from "../scenes/pixi";
import { query } from "../scenes/stage";

const turning = scene === "turning";
const roundPixels = !turning;
const anchor = turning ? 0.5 : 0;
const inset = anchor * side;

const app = await startPixi({ width, height, background, roundPixels });
app.stage.eventMode = "none";
const texture = await Assets.load<Texture>("orb.png");

class OrbSprite extends Sprite {
    vx: number;
    vy: number;
    spin: number;

    constructor({ x, y, vx, vy, spin }: Start) {
        super({ texture, x: x + inset, y: y + inset, anchor });
        this.vx = vx;
        this.vy = vy;
        this.spin = spin;
    }
}

class OrbParticle extends Particle {
    vx: number;
    vy: number;
    spin: number;

    constructor({ x, y, vx, vy, spin }: Start) {
        super({ texture, x: x + inset, y: y + inset, anchorX: anchor, anchorY: anchor });
        this.vx = vx;
        this.vy = vy;
        this.spin = spin;
    }
}

function contain(particles: Particle[]): void {
    const dynamicProperties = { position: true, rotation: turning, color: scene === "particles" };
    app.stage.addChild(new ParticleContainer({ texture, roundPixels, dynamicProperties, particles })).update();
}

function makeOrbs(): (OrbSprite | OrbParticle)[] {
    const starts = startsOf(scene, count);
    if (query.get("variant") === "Sprites") return starts.map((start) => app.stage.addChild(new OrbSprite(start)));
    const orbs = starts.map((start) => new OrbParticle(start));
    contain(orbs);
    return orbs;
}

function scripted(): () => void {
    const orbs = makeOrbs();
    if (!turning) return () => orbs.forEach((orb) => bounce(orb, 0));
    return () =>
        orbs.forEach((orb) => {
            bounce(orb, side / 2);
            orb.rotation += orb.spin;
        });
}

function speeds(): () => void {
    const orbs = makeOrbs();
    let ticks = 0;
    return () => {
        const turnsBack = ticks++ % period === 0 && ticks > 1;
        for (const orb of orbs) {
            if (turnsBack) [orb.vx, orb.vy] = [-orb.vx, -orb.vy];
            orb.x += orb.vx;
            orb.y += orb.vy;
        }
    };
}

/** It keeps its own alpha and writes the packed colour, which is cheaper than Particle's setter. */
class Spark extends Particle {
    vx = 0;
    vy = 0;
    opacity = 0;
}

/** A ring, in which a new particle takes the place of the oldest. The container never changes, which is cheapest. */
function particles(): () => void {
    const ring = Array.from({ length: count }, () => new Spark({ texture }));
    contain(ring);
    let next = 0;
    const emit = bursts(count, (x, y, size) => {
        for (; size > 0; --size) {
            const particle = ring[next++ % count];
            particle.x = x;
            particle.y = y;
            particle.vx = (Math.random() - 0.5) * randomSpeed;
            particle.vy = (Math.random() - 0.5) * randomSpeed + spark.speedY;
            particle.opacity = 1;
        }
    });
    const { gravity, friction, alphaFade } = spark;
    return () => {
        emit();
        for (const particle of ring) {
            particle.x += particle.vx *= friction;
            particle.y += particle.vy = (particle.vy + gravity) * friction;
            particle.color = 0xffffff | ((Math.max((particle.opacity -= alphaFade), 0) * 255) << 24);
        }
    };
}

app.ticker.add(tick);
await offerGame({ upright: scripted, turning: scripted, speeds, particles }[scene as Exclude<typeof scene, "tweens">]);
