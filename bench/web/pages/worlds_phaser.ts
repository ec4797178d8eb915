// Phaser's Arcade physics, stepped by hand, on Zones, which are its lightest objects. It has no path-finding, so its
// chasers follow a flow field that is made once, by a breadth-first search, outside the timing.
import Phaser from "phaser";
import { BODY, type Crowd, heroShift, offerCrowd, scene, SPEED, TILE } from "../worlds/scenes";

type Body = Phaser.Physics.Arcade.Body;

function startScene(): Promise<Phaser.Scene> {
    return new Promise((resolve) => {
        function create(this: Phaser.Scene): void {
            this.game.loop.sleep();
            resolve(this);
        }
        const physics = { default: "arcade", arcade: { customUpdate: true } };
        new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, physics, scene: { create } });
    });
}

/** For each cell, the next one on the way to the hero. */
function flowField({ rows, starts: [hero] }: Crowd): Int32Array {
    const side = rows.length;
    const next = new Int32Array(side * side).fill(-1);
    const queue = [Math.floor(hero.y / TILE) * side + Math.floor(hero.x / TILE)];
    next[queue[0]] = queue[0];
    for (const cell of queue) {
        for (const other of [cell - 1, cell + 1, cell - side, cell + side]) {
            if (next[other] >= 0 || rows[Math.floor(other / side)][other % side]) continue;
            next[other] = cell;
            queue.push(other);
        }
    }
    return next;
}

let game: Phaser.Game | undefined;

offerCrowd(async (crowd) => {
    const { rows, starts } = crowd;
    game?.destroy(true);
    const own = await startScene();
    game = own.game;
    const { world } = own.physics;
    const map = own.make.tilemap({ data: rows, tileWidth: TILE, tileHeight: TILE });
    const walls = map.createLayer(0, []) as Phaser.Tilemaps.TilemapLayer;
    walls.setCollision(1);

    // A group collides with itself through the world's tree, where an array would try every pair.
    const group = own.physics.add.group();
    const things = starts.map(({ x, y, speedX, speedY }) => {
        const zone = new Phaser.GameObjects.Zone(own, x, y, BODY, BODY).setOrigin(0);
        group.add(zone);
        const body = zone.body as Body;
        if (scene === "bodies") body.setBounce(1).setVelocity(60 * speedX, 60 * speedY);
        return body;
    });
    own.physics.add.collider(group, walls);
    own.physics.add.collider(group, group);

    const [[hero, ...chasers], next, side] = [things, flowField(crowd), rows.length];
    function steer(body: Body): void {
        const cell = Math.floor(body.center.y / TILE) * side + Math.floor(body.center.x / TILE);
        const to = next[cell];
        const x = (to === cell ? hero.center.x : ((to % side) + 0.5) * TILE) - body.center.x;
        const y = (to === cell ? hero.center.y : (Math.floor(to / side) + 0.5) * TILE) - body.center.y;
        const scale = (60 * SPEED) / (Math.sqrt(x * x + y * y) || 1);
        body.velocity.set(x * scale, y * scale);
    }
    function tick(n: number): void {
        if (scene === "chasers") {
            hero.reset(starts[0].x + heroShift(n), starts[0].y);
            chasers.forEach(steer);
        }
        world.singleStep();
    }
    return { things, tick };
});
