// The hero, who runs, dashes and swings a torch.
import { Actor, sheets } from "./art.js";
import { burst, FIRE, glare, slowMotion } from "./effects.js";
import { progress } from "./progress.js";
import { bolts, display, enemies, input, LAYER, pots } from "./setup.js";
import { sounds } from "./sounds.js";
import { angleTo, distance, setSpeed, SPEED, SWING, TICKS } from "./tactics.js";

const { Sprite, trig } = Limner;

/** What a swing looks and sounds like. */
export function showSwing(hero, angle) {
    const { x, y } = trig.direction(angle);
    const at = { x: hero.center.x + x * SWING.ahead, y: hero.center.y + y * SWING.ahead };
    const slash = display.spawn(new Sprite(sheets.slash, at.x - 20 - 3 * x, at.y - 24 - 3 * y));
    Object.assign(slash, { angle, flipY: hero.flipX, layer: LAYER.glow, frameSpeed: 3 });
    slash.playOnce(() => slash.destroy());
    glare(hero.center, 70, "#ffb050", 250);
    sounds.play("swing");
}

export class Hero extends Actor {
    collide = "slide";
    /** The ticks that are left of each of TICKS. */
    left = { swing: 0, dash: 0, dashAgain: 0, shield: 0, reel: 0 };
    wantsSwing = false;
    hasDodged = false;

    constructor(at, facing) {
        super("hero", at);
        this.facing = facing;
        this.flipX = trig.cos(facing) < -0.1;
        display.add(this);
        this.torch = Object.assign(display.addLight(this, 105 + 10 * progress.power, "#ffc98a"), {
            flicker: 0.15,
            alpha: 1.25,
            softness: 4,
        });
    }

    get isDead() {
        return progress.health <= 0;
    }

    /** One tick. Unless `mayAttack`, the attack button is for something else. */
    control(mayAttack) {
        const { left } = this;
        for (const name in left) left[name] = Math.max(left[name] - 1, 0);
        this.alpha = left.shield % 10 >= 5 ? 0.4 : 1;
        // A press that comes a little too soon is kept.
        if (mayAttack && input.pressed("attack") && left.swing < 10) this.wantsSwing = true;
        if (left.dash > 0) return burst(this.center, 2, FIRE, 0.8);
        if (left.reel > 0) return;

        const { x, y } = input.direction();
        const pace = left.swing > 8 ? SPEED.run / 2 : SPEED.run;
        [this.speedX, this.speedY] = [x * pace, y * pace];
        if (x || y) this.facing = trig.atan2(y, x);
        if (x && left.swing <= 8) this.flipX = x < 0;
        if ((x || y) && progress.ticks % 14 === 0) sounds.play("step");
        this.playAnimation(left.swing > 8 ? "strike" : x || y ? "run" : "idle");

        if (input.pressed("dash") && left.dashAgain === 0) this.dash();
        else if (this.wantsSwing && left.swing === 0) this.swing();
    }

    dash() {
        Object.assign(this.left, { dash: TICKS.dash, dashAgain: TICKS.dashAgain });
        this.hasDodged = false;
        setSpeed(this, this.facing, SPEED.dash);
        this.playAnimation("strike");
        sounds.play("dash");
    }

    swing() {
        this.wantsSwing = false;
        this.left.swing = TICKS.swing;
        // A thumb on glass cannot aim well, so the swing turns to an enemy that is close.
        const nearest = enemies.nearest(this.center);
        const angle = nearest && distance(this, nearest) < SWING.aimWithin ? angleTo(this, nearest) : this.facing;
        const { x, y } = trig.direction(angle);
        const at = { x: this.center.x + x * SWING.ahead, y: this.center.y + y * SWING.ahead };
        if (Math.abs(x) > 0.1) this.flipX = x < 0;
        showSwing(this, angle);

        const strike = (target) => {
            const gap = trig.length({ x: target.center.x - at.x, y: target.center.y - at.y }) - target.width / 2;
            if (gap < SWING.radius) target.struck(angleTo(this, target));
        };
        for (const group of [enemies, bolts, pots]) group.forEach(strike);
    }

    /** Returns whether the blow has landed. */
    hurt(by) {
        if (this.isDead || this.left.shield > 0) return false;
        if (this.left.dash > 0) {
            if (!this.hasDodged) this.dodge();
            return false;
        }
        --progress.health;
        Object.assign(this.left, { shield: TICKS.shield, reel: TICKS.reel });
        setSpeed(this, angleTo(by, this), 2.4);
        this.flash("#ff4d5e", 300);
        burst(this.center, 14, ["#ff4d5e", "#8c2138"]);
        display.time.hitStop(110);
        display.camera.shakeFor(300, 4);
        input.rumble(0.9, 250);
        sounds.play("hurt");
        return true;
    }

    /** A dash through a blow earns a moment in which to strike back. */
    dodge() {
        this.hasDodged = true;
        this.flash("#a5eef5", 300);
        slowMotion(0.3, 300);
        sounds.play("dodge");
    }

    fall() {
        this.stopMove();
        this.stop();
        this.alpha = 1;
        display.tween(this, { angle: this.flipX ? 1.57 : -1.57 }, 400, { ease: "outBounce" });
        display.tween(this.torch, { radius: 30 }, 700);
    }
}
