// The enemies. What each does is a generator, which yields once a tick, so it reads from top to bottom.
import { Actor } from "./art.js";
import { burst, FIRE, glare, MAGIC, shockWave, slowMotion } from "./effects.js";
import { angleTo, distance, setSpeed } from "./hero.js";
import { progress } from "./progress.js";
import { bolts, display, enemies, input, LAYER } from "./setup.js";
import { sounds } from "./sounds.js";

const { findPath, move, trig } = Limner;
const { random } = display;

class Bolt extends Actor {
    layer = LAYER.glow;
    collide = "slide";

    constructor(at, angle, speed) {
        super("bolt", at);
        setSpeed(this, angle, speed);
    }

    struck() {
        burst(this.center, 6, MAGIC, 2);
        this.destroy();
    }

    hitSolid() {
        this.struck();
    }
}

class Enemy extends Actor {
    collide = "slide";
    /** The ticks for which a blow has put it off its plan. */
    reeling = 0;
    isHarmless = false;

    constructor(name, at, hero, health, colors) {
        super(name, at);
        Object.assign(this, { hero, health, maxHealth: health, colors });
        this.plan = this.behave();
    }

    think() {
        if (this.reeling > 0 && this.reeling--) return move.decelerate(this, 0.15, 0.15);
        this.plan.next();
    }

    /** Makes it grow out of nothing, which gives the hero time to step away. */
    summon() {
        Object.assign(this, { scale: 0, reeling: 45, isHarmless: true });
        display.tween(this, { scale: 1 }, 750, { ease: "outBack", onDone: () => (this.isHarmless = false) });
        burst(this.center, 20, MAGIC);
        glare(this.center, 70, "#c070ff", 900);
        sounds.play("cast", { at: this.center, pitch: 0.5 });
    }

    *wait(ticks) {
        this.stopMove();
        while (ticks-- > 0) yield;
    }

    /** The way to the hero, round the walls. */
    heading() {
        const [from, to] = findPath(this, this.hero).points;
        return to ? trig.atan2(to.y - from.y, to.x - from.x) : angleTo(this, this.hero);
    }

    /** Finds its way to the hero, at an angle once in sight, until the time is up or the hero is `near`. */
    *approach(ticks, speed, turn = 0, near = 0) {
        this.playAnimation("idle");
        while (ticks-- > 0 && distance(this, this.hero) > near) {
            setSpeed(this, this.heading() + (display.canSee(this, this.hero) ? turn : 0), speed);
            this.flipX = this.hero.x < this.x;
            yield;
        }
    }

    /** Every attack gives this warning. */
    *windUp(ticks, sound) {
        this.playAnimation("windUp");
        this.flash("#ff4d5e", (ticks * 1000) / 60);
        sounds.play(sound, { at: this.center });
        yield* this.wait(ticks);
    }

    *lunge(angle, ticks, speed) {
        this.playAnimation("strike");
        while (ticks-- > 0) yield setSpeed(this, angle, speed);
        this.playAnimation("idle");
    }

    shoot(angle, speed) {
        const bolt = bolts.spawn(new Bolt(this.center, angle, speed));
        display.addLight(bolt, 26, "#c070ff").shadows = false;
    }

    struck(angle) {
        this.health -= progress.power;
        this.flash();
        burst(this.center, 8, FIRE);
        sounds.play("hit", { at: this.center });
        input.rumble(0.35, 70);
        display.time.hitStop(this.health > 0 ? 45 : 80);
        display.camera.shakeFor(140, 2);
        if (this.health > 0) this.reel(angle);
        else this.die();
    }

    reel(angle) {
        this.reeling = Math.max(this.reeling, 12);
        setSpeed(this, angle, 2.6);
    }

    die() {
        burst(this.center, 26, this.colors, 6);
        sounds.play("slay", { at: this.center });
        this.destroy();
    }
}

/** Circles, and swoops. */
class Bat extends Enemy {
    constructor(at, hero) {
        super("bat", at, hero, 3, MAGIC);
    }

    *behave() {
        yield* this.wait(30);
        for (;;) {
            yield* this.approach(random.integer(50, 120), 0.8, random.chance(0.5) ? 1.1 : -1.1);
            const angle = angleTo(this, this.hero);
            yield* this.windUp(26, "squeak");
            yield* this.lunge(angle, 30, 2.2);
        }
    }
}

/** Walks up, and lunges. */
class Skeleton extends Enemy {
    constructor(at, hero) {
        super("skeleton", at, hero, 8, ["#f4efdc", "#c4b9a3"]);
    }

    *behave() {
        yield* this.wait(40);
        for (;;) {
            yield* this.approach(50, 0.6, random.range(-0.7, 0.7), 40);
            if (distance(this, this.hero) > 40) continue;
            const angle = angleTo(this, this.hero);
            yield* this.windUp(26, "rattle");
            yield* this.lunge(angle, 15, 3);
            yield* this.wait(35);
        }
    }
}

/** Keeps away, and casts bolts. */
class Cultist extends Enemy {
    constructor(at, hero) {
        super("cultist", at, hero, 6, ["#7ab85c", ...MAGIC]);
    }

    *behave() {
        display.addLight(this, 44, "#a060e0").shadows = false;
        for (;;) {
            const turn = distance(this, this.hero) < 80 ? 2.4 : 0.9;
            yield* this.approach(random.integer(70, 130), 0.5, random.chance(0.5) ? turn : -turn);
            yield* this.windUp(36, "cast");
            this.shoot(angleTo(this, this.hero), 1.6);
        }
    }
}

/** Charges and casts in turn. At half health he calls bats, and does more of both. */
class King extends Enemy {
    isEnraged = false;

    constructor(at, hero) {
        super("king", at, hero, 120, [...MAGIC, ...FIRE]);
    }

    *behave() {
        display.addLight(this, 85, "#b070ff").flicker = 0.2;
        for (;;) {
            for (const attack of [this.fan, this.charge, this.ring, this.charge]) {
                if (!this.isEnraged && this.health <= this.maxHealth / 2) yield* this.enrage();
                yield* this.approach(this.isEnraged ? 45 : 75, 0.55, 0, 30);
                yield* attack.call(this);
            }
        }
    }

    *fan() {
        for (let volley = this.isEnraged ? 3 : 2; volley > 0; --volley) {
            yield* this.windUp(34, "cast");
            for (const turn of [-0.35, 0, 0.35]) this.shoot(angleTo(this, this.hero) + turn, 1.6);
        }
    }

    *charge() {
        const angle = angleTo(this, this.hero);
        yield* this.windUp(38, "roar");
        yield* this.lunge(angle, 34, this.isEnraged ? 3.6 : 3);
        display.camera.shakeFor(250, 3);
        yield* this.wait(55);
    }

    *ring() {
        yield* this.windUp(50, "cast");
        const count = this.isEnraged ? 18 : 12;
        for (let i = 0; i < count; ++i) this.shoot((2 * trig.pi * i) / count, 1.15);
        sounds.play("boom", { at: this.center, pitch: 1.6 });
        yield* this.wait(30);
    }

    *enrage() {
        this.isEnraged = true;
        shockWave(this.center);
        input.rumble(0.6, 600);
        yield* this.windUp(60, "roar");
        for (let i = 0; i < 2; ++i) enemies.spawn(new Bat(this.center, this.hero)).summon();
    }

    /** He is too heavy to be knocked back. */
    reel() {}

    die() {
        super.die();
        enemies.forEach((bat) => bat.die());
        burst(this.center, 140, this.colors, 12);
        glare(this.center, 300, "white", 1200);
        shockWave(this.center);
        slowMotion(0.2, 700);
        display.camera.shakeFor(700, 6);
        input.rumble(1, 900);
        sounds.play("boom");
    }
}

/** By their characters in rooms.json. */
export const ENEMIES = { b: Bat, s: Skeleton, c: Cultist, K: King };
