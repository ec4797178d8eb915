// The rules. The server judges by them, so nobody can cheat. The page uses them too, to move its own slime without
// waiting for the server, and to play alone when there is none.
import { move, net } from "limner/engine";

export const [WIDTH, HEIGHT] = [800, 450];
export const GOAL = 10; // coins
const SPEED = 4; // pixels a tick, of which a second has 60
const BUG_PACE = 0.6; // as a share of that
export const KIND = { slime: 0, bug: 1, coin: 2 };

/** One tick of a player's controls. It must change the body alone, since the page may run it again for past ticks. */
export function walk(body, controls) {
    body.speedX = Math.min(Math.max(SPEED * controls.move.x, -body.x), WIDTH - body.width - body.x);
    body.speedY = Math.min(Math.max(SPEED * controls.move.y, -body.y), HEIGHT - body.height - body.y);
}

export class Race extends net.Room {
    coin = this.spawn(24, 24, "white", 388, 213);
    bug = this.addBot("Bug");

    constructor() {
        super();
        this.share(this.coin, KIND.coin);
    }

    join(player) {
        if (player.bot) player.body = this.spawn(48, 48, "white", 740, 380);
        else player.body = this.spawn(42, 30, "white", 100, this.random.range(90, 250));
        this.share(player.body, player.bot ? KIND.bug : KIND.slime).clip = `color ${player.id % 6}`;
    }

    steer(player, body, controls) {
        walk(body, controls);
    }

    update() {
        const [x, y] = [this.coin.x - 12 - this.bug.body.x, this.coin.y - 12 - this.bug.body.y];
        const pace = this.coin.hidden ? 0 : BUG_PACE / Math.max(Math.sqrt(x * x + y * y), 1);
        this.play(this.bug, { move: { x: x * pace, y: y * pace } });

        const taker = this.players.find((player) => player.connected && player.body.crashWith(this.coin));
        if (!taker || this.coin.hidden) return;
        move.teleport(this.coin, this.random.integer(20, WIDTH - 44), this.random.integer(60, HEIGHT - 60));
        net.cue(taker.body, ++taker.score < GOAL ? "coin" : "win");
        if (taker.score < GOAL) return;
        this.coin.hidden = true;
        this.after(3000, () => {
            for (const player of this.players) player.score = 0;
            this.coin.hidden = false;
        });
    }
}
