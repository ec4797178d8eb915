// The rules of co-op: up to four heroes hold a hall against ever larger waves. The server runs them, or the page does
// when there is no server. co_op.js shows what they share.
import { isWall, placesOf, TILE } from "./layout.js";
import { angleTo, HEALTH, PLANS, setSpeed, SPEED, SWING, TICKS } from "./tactics.js";

const { Component, Group, move, net, TileKind, TileMap, trig } = Limner;

export const HALL = {
    ambient: "#302a4c",
    rows: [
        "######################",
        "####B####B##B####B####",
        "##t####t######t####t##",
        "#.x.......()..;....x.#",
        "#....,....().........#",
        "#....I....()....I....#",
        "#;........()......,..#",
        "#x....*...()...*....x#",
        "#.........().........#",
        "#..,......()......;..#",
        "#....I....()....I....#",
        "#.........()...,.....#",
        "#.x....;.%()%......x.#",
        "######################",
    ],
};

/** By Shared.kind. */
export const KINDS = ["hero", "swing", "bolt", "bat", "skeleton", "cultist"];
export const BUTTON = { attack: 1, dash: 2 };
export const MAX_HEALTH = 5;
/** The boxes that collide, as art.js has them. */
const SIZE = {
    hero: [10, 9],
    bat: [10, 8],
    skeleton: [10, 9],
    cultist: [10, 9],
    bolt: [4, 4],
    I: [12, 10],
    "*": [10, 8],
};

/** One tick of a hero. All that it remembers is in its fields, so the page can predict it. */
export function steerHero(body, { move: { x, y }, aim, pressed }) {
    const record = net.shared(body);
    const left = record.fields;
    for (const name in TICKS) if (left[name] > 0) --left[name];
    if (left.health === 0) return body.stopMove();
    if (left.dash > 0 || left.reel > 0) return;

    const isStriking = left.swing > 8;
    const pace = isStriking ? SPEED.run / 2 : SPEED.run;
    [body.speedX, body.speedY] = [x * pace, y * pace];
    if (x && !isStriking) body.flipX = x < 0;
    left.pose = isStriking ? "strike" : x || y ? "run" : "idle";

    if (pressed & BUTTON.dash && !left.dashAgain) {
        Object.assign(left, { dash: TICKS.dash, dashAgain: TICKS.dashAgain, pose: "strike" });
        setSpeed(body, x || y ? trig.atan2(y, x) : aim, SPEED.dash);
        net.cue(body, "dash");
    } else if (pressed & BUTTON.attack && !(left.swing > 4)) {
        Object.assign(left, { swing: TICKS.swing, aim });
        const way = trig.direction(aim);
        body.flipX = way.x < 0;
        // A swing is a shot that stands still, so the room judges it by what this player saw.
        const from = { x: body.center.x + way.x * SWING.ahead, y: body.center.y + way.y * SWING.ahead };
        const side = 2 * SWING.radius;
        net.launch(body, { kind: KINDS.indexOf("swing"), from, width: side, height: side, life: 3, collide: false });
        net.cue(body, "swing");
    }
}

class Piece extends Component {
    collide = "slide";

    constructor(name, at) {
        super(...SIZE[name], "white", 0, 0);
        this.setCenter(at);
    }
}

class Bolt extends Piece {
    collide = "destroy";

    struck() {
        this.destroy();
    }
}

class Monster extends Piece {
    /** The ticks for which it is put off its plan. It starts harmless, so that heroes can step away. */
    reeling = 45;
    isHarmless = true;

    constructor(stage, name, at) {
        super(name, at);
        Object.assign(this, { stage, health: HEALTH[name], plan: PLANS[name](this, stage.random) });
        this.record = stage.share(stage.monsters.spawn(this), KINDS.indexOf(name));
    }

    think(heroes) {
        if (this.reeling > 0 && this.reeling--) return move.decelerate(this, 0.15, 0.15);
        this.isHarmless = false;
        this.hero = heroes.nearest(this.center);
        this.plan.next();
    }

    playAnimation(name) {
        this.record.clip = name;
    }

    warn(ticks, sound) {
        net.cue(this, sound);
    }

    shoot(angle, speed) {
        const bolt = this.stage.bolts.spawn(new Bolt("bolt", this.center));
        setSpeed(bolt, angle, speed);
        this.stage.share(bolt, KINDS.indexOf("bolt"));
    }

    struck(player) {
        net.cue(this, "hit");
        this.reeling = Math.max(this.reeling, 12);
        setSpeed(this, angleTo(player.body, this), 2.6);
        if ((this.health -= 3) > 0) return;
        ++player.score;
        this.destroy();
    }
}

export class Siege extends net.Room {
    /** The heroes who are on their feet. */
    heroes = new Group(this);
    monsters = new Group(this);
    bolts = new Group(this, { life: 240 });
    wave = 0;
    isResting = false;

    constructor() {
        super({ seats: 4, spectators: 8 });
        const ids = HALL.rows.map((row, y) => [...row].map((_, x) => (isWall(HALL, x, y) ? 1 : 0)));
        this.walls = new TileMap(this, { tileWidth: TILE, tileHeight: TILE }, [new TileKind("black", "block")], ids);
        for (const name of "I*")
            for (const at of placesOf(HALL, name))
                Object.assign(this.spawn(new Piece(name, at)), { solid: "block", collide: false });
    }

    join(player) {
        player.body = this.spawn(new Piece("hero", { x: (9.5 + (player.id % 4)) * TILE, y: 8 * TILE }));
        this.revive(player);
    }

    steer(player, body, controls) {
        steerHero(body, controls);
    }

    hit(player, swing, target) {
        target.struck?.(player);
    }

    update() {
        if (this.isResting) return;
        if (this.heroes.empty) return this.fall();
        if (this.monsters.empty) return this.rest(2500, () => this.sendWave());
        this.monsters.forEach((monster) => monster.think(this.heroes));
        this.heroes.forEach((hero) => {
            this.monsters.forEachHit(hero, (monster) => monster.isHarmless || this.hurt(hero, monster));
            this.bolts.forEachHit(hero, (bolt) => this.hurt(hero, bolt) && bolt.destroy());
        });
    }

    revive({ body }) {
        Object.assign(net.shared(body).fields, { health: MAX_HEALTH, shield: TICKS.shield, pose: "idle" });
        this.heroes.add(body);
    }

    /** Returns whether the blow has landed. */
    hurt(hero, by) {
        const left = net.shared(hero).fields;
        if (left.shield > 0 || left.dash > 0) return false;
        Object.assign(left, { health: left.health - 1, shield: TICKS.shield, reel: TICKS.reel });
        setSpeed(hero, angleTo(by, hero), 2.4);
        net.cue(hero, "hurt");
        if (left.health === 0) this.heroes.remove(hero);
        return true;
    }

    rest(ms, then) {
        this.isResting = true;
        this.bolts.forEach((bolt) => bolt.destroy());
        this.after(ms, () => {
            this.isResting = false;
            for (const player of this.players) if (!this.heroes.has(player.body)) this.revive(player);
            then();
        });
    }

    sendWave() {
        this.set("wave", String(++this.wave));
        const places = placesOf(HALL, "x");
        const names = ["bat", "skeleton", "cultist"].slice(0, this.wave);
        for (let i = 0; i < 1 + this.wave + this.players.length; ++i)
            new Monster(this, names[i % names.length], places[i % places.length]);
    }

    /** Every hero is down. Each one's count of the slain goes on the leaderboard, and the siege starts again. */
    async fall() {
        this.monsters.forEach((monster) => monster.destroy());
        this.rest(8000, () => {
            for (const player of this.players) player.score = 0;
            this.wave = 0;
            this.set("over", "");
        });
        const scores = this.players.map((player) => this.storage.submit("slain", player, player.score));
        await Promise.all(scores).finally(() => this.set("over", "yes"));
    }
}
