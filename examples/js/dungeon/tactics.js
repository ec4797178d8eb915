// How heroes and enemies fight, alone and in co-op. It draws nothing, so the server can use it too.
const { findPath, trig } = Limner;

export const SPEED = { run: 1.35, dash: 3.6 };
export const TICKS = { swing: 20, dash: 12, dashAgain: 42, shield: 75, reel: 9 };
/** A swing hits whatever is within `radius` of the point that is `ahead` of the hero. */
export const SWING = { ahead: 13, radius: 16, aimWithin: 46 };
export const HEALTH = { bat: 3, skeleton: 8, cultist: 6, king: 120 };

export const angleTo = (from, to) => trig.atan2(to.center.y - from.center.y, to.center.x - from.center.x);
export const distance = (a, b) => trig.length({ x: b.center.x - a.center.x, y: b.center.y - a.center.y });

export function setSpeed(actor, angle, speed) {
    const { x, y } = trig.direction(angle);
    [actor.speedX, actor.speedY] = [x * speed, y * speed];
}

// What an enemy does is a generator, which yields once a tick, so it reads from top to bottom. `self` is a component
// with a `stage` (its world), a `hero` to hunt, and playAnimation(), warn() and shoot().

export function* wait(self, ticks) {
    self.stopMove();
    while (ticks-- > 0) yield;
}

/** The way to the hero, round the walls. */
function heading(self) {
    const [from, to] = findPath(self, self.hero).points;
    return to ? trig.atan2(to.y - from.y, to.x - from.x) : angleTo(self, self.hero);
}

/** Finds its way to the hero, at an angle once in sight, until the time is up or the hero is `near`. */
export function* approach(self, ticks, speed, turn = 0, near = 0) {
    self.playAnimation("idle");
    while (ticks-- > 0 && distance(self, self.hero) > near) {
        setSpeed(self, heading(self) + (self.stage.canSee(self, self.hero) ? turn : 0), speed);
        self.flipX = self.hero.x < self.x;
        yield;
    }
}

/** Every attack gives this warning. */
export function* windUp(self, ticks, sound) {
    self.playAnimation("windUp");
    self.warn(ticks, sound);
    yield* wait(self, ticks);
}

export function* lunge(self, angle, ticks, speed) {
    self.playAnimation("strike");
    while (ticks-- > 0) yield setSpeed(self, angle, speed);
    self.playAnimation("idle");
}

export const PLANS = {
    /** Circles, and swoops. */
    *bat(self, random) {
        yield* wait(self, 30);
        for (;;) {
            yield* approach(self, random.integer(50, 120), 0.8, random.chance(0.5) ? 1.1 : -1.1);
            const angle = angleTo(self, self.hero);
            yield* windUp(self, 26, "squeak");
            yield* lunge(self, angle, 30, 2.2);
        }
    },

    /** Walks up, and lunges. */
    *skeleton(self, random) {
        yield* wait(self, 40);
        for (;;) {
            yield* approach(self, 50, 0.6, random.range(-0.7, 0.7), 40);
            if (distance(self, self.hero) > 40) continue;
            const angle = angleTo(self, self.hero);
            yield* windUp(self, 26, "rattle");
            yield* lunge(self, angle, 15, 3);
            yield* wait(self, 35);
        }
    },

    /** Keeps away, and casts bolts. */
    *cultist(self, random) {
        for (;;) {
            const turn = distance(self, self.hero) < 80 ? 2.4 : 0.9;
            yield* approach(self, random.integer(70, 130), 0.5, random.chance(0.5) ? turn : -turn);
            yield* windUp(self, 36, "cast");
            self.shoot(angleTo(self, self.hero), 1.6);
        }
    },
};
