// The enemies, as they look and sound. tactics.js has the plans of all but the King.
import { Actor } from "./art.js";
import { burst, FIRE, glare, MAGIC, shockWave, slowMotion } from "./effects.js";
import { progress } from "./progress.js";
import { bolts, display, enemies, input, LAYER } from "./setup.js";
import { sounds } from "./sounds.js";
import { angleTo, approach, HEALTH, lunge, PLANS, setSpeed, wait, windUp } from "./tactics.js";

const { move, trig } = Limner;
const { random } = display;

export const REMAINS = {
    bat: MAGIC,
    skeleton: ["#f4efdc", "#c4b9a3"],
    cultist: ["#7ab85c", ...MAGIC],
    king: [...MAGIC, ...FIRE],
};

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

    constructor(name, at, hero) {
        super(name, at);
        Object.assign(this, {
            stage: display,
            hero,
            health: HEALTH[name],
            maxHealth: HEALTH[name],
            colors: REMAINS[name],
        });
        this.plan = this.behave();
    }

    *behave() {
        if (this.kind === "cultist") display.addLight(this, 44, "#a060e0").shadows = false;
        yield* PLANS[this.kind](this, random);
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

    warn(ticks, sound) {
        this.flash("#ff4d5e", (ticks * 1000) / 60);
        sounds.play(sound, { at: this.center });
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

/** Charges and casts in turn. At half health he calls bats, and does more of both. */
class King extends Enemy {
    isEnraged = false;

    *behave() {
        display.addLight(this, 85, "#b070ff").flicker = 0.2;
        for (;;) {
            for (const attack of [this.fan, this.charge, this.ring, this.charge]) {
                if (!this.isEnraged && this.health <= this.maxHealth / 2) yield* this.enrage();
                yield* approach(this, this.isEnraged ? 45 : 75, 0.55, 0, 30);
                yield* attack.call(this);
            }
        }
    }

    *fan() {
        for (let volley = this.isEnraged ? 3 : 2; volley > 0; --volley) {
            yield* windUp(this, 34, "cast");
            for (const turn of [-0.35, 0, 0.35]) this.shoot(angleTo(this, this.hero) + turn, 1.6);
        }
    }

    *charge() {
        const angle = angleTo(this, this.hero);
        yield* windUp(this, 38, "roar");
        yield* lunge(this, angle, 34, this.isEnraged ? 3.6 : 3);
        display.camera.shakeFor(250, 3);
        yield* wait(this, 55);
    }

    *ring() {
        yield* windUp(this, 50, "cast");
        const count = this.isEnraged ? 18 : 12;
        for (let i = 0; i < count; ++i) this.shoot((2 * trig.pi * i) / count, 1.15);
        sounds.play("boom", { at: this.center, pitch: 1.6 });
        yield* wait(this, 30);
    }

    *enrage() {
        this.isEnraged = true;
        shockWave(this.center);
        input.rumble(0.6, 600);
        yield* windUp(this, 60, "roar");
        for (let i = 0; i < 2; ++i) enemies.spawn(new Enemy("bat", this.center, this.hero)).summon();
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
export const ENEMIES = { b: "bat", s: "skeleton", c: "cultist", K: "king" };

export const makeEnemy = (name, at, hero) => new (name === "king" ? King : Enemy)(name, at, hero);
