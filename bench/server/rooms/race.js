// The race as a JavaScript room. ../race.cpp and ../peers/colyseus_server.ts have the same rules.
import { move, net } from "limner/engine";

export default class Race extends net.Room {
    coin = this.spawn(24, 24, "gold", 400, 300);

    constructor() {
        super();
        this.share(this.coin);
    }

    join(player) {
        player.body = this.spawn(32, 32, "white", this.random.range(0, 768), this.random.range(0, 568));
    }

    steer(player, body, controls) {
        body.speedX = Math.min(Math.max(4 * controls.move.x, -body.x), 768 - body.x);
        body.speedY = Math.min(Math.max(4 * controls.move.y, -body.y), 568 - body.y);
        if (!body.crashWith(this.coin)) return;
        ++player.score;
        move.teleport(this.coin, this.random.range(0, 776), this.random.range(0, 576));
    }
}
