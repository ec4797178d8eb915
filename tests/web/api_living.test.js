// Queries, paths, attachments and solids from JavaScript. The core has its own tests.
import { useGames } from "./support/games.js";

const { play } = useGames();
const ways = ["http"];

play(
    "a query sees any write at once, however many came before it",
    ({ same, ok }) => {
        const world = new Limner.World();
        const group = new Limner.Group(world);
        const all = Array.from({ length: 300 }, (_, i) =>
            Object.assign(group.spawn(10, 10, "red", 50 * i, 0), { solid: "block" }),
        );
        world.step();
        ok(group.nearest(all[1].center, { ignoring: all[1] }) === all[0], "it does not find itself");
        same(world.boxCast({ x: 50, y: -30, width: 10, height: 10 }, { x: 0, y: 99 }).distance, 20);
        same(
            [world.canSee(all[1], all[2]), world.canSee(all[1], all[3]), world.canSee(all[1], all[3], 2)],
            [true, false, true],
        );

        let found = 0;
        world.step(() => {
            for (let i = 0; i < 100; ++i) {
                const moved = all[(i * 37) % 300];
                moved.y = 1000 * (i + 1);
                const hit = world.rayCast({ x: -10, y: moved.y + 5 }, { x: 20000, y: moved.y + 5 });
                found += group.nearest({ x: 0, y: moved.y + 1e5 }) === moved && hit?.component === moved;
            }
        });
        same(found, 100);
    },
    { ways },
);

play(
    "a chaser goes round a wall with its sword, and sets off a sensor",
    ({ same, ok }) => {
        const { findPath, move } = Limner;
        const world = new Limner.World();
        world.spawn(10, 200, "gray", 100, -100).solid = "block";
        const [knight, hero] = [0, 200].map((x) => world.spawn(16, 16, "red", x, 0));
        const sword = world.spawn(4, 20, "white");
        sword.attachTo(knight, { offset: { x: 10, y: 0 } });
        const log = [];
        hero.onEnter = (self, other) => log.push(self === hero && other === knight);
        hero.onLeave = (self, other) => log.push(other);
        knight.collide = "slide";

        ok(findPath(knight, hero).length > 280, "the path goes round");
        move.chase(knight, hero, 4);
        for (let i = 0; i < 120; ++i) world.step();
        same([move.chaseStatus(knight), Math.round(sword.center.x), sword.parent === knight], ["arrived", 218, true]);
        knight.destroy();
        world.step();
        same([log, sword.destroyed], [[true, null], true]);
    },
    { ways },
);

play(
    "a platformer's hero pushes a crate and jumps",
    ({ same, ok }) => {
        const world = new Limner.World();
        world.spawn(1000, 20, "gray", 0, 100).solid = "block";
        const hero = world.spawn(20, 20, "red", 0, 80);
        const crate = Object.assign(world.spawn(20, 20, "peru", 40, 80), {
            solid: "block",
            collide: "slide",
            pushable: true,
        });
        for (let i = 0; i < 40; ++i) world.step(() => Limner.move.platformer(hero, 1, false));
        ok(crate.x > 100 && Math.abs(crate.x - hero.x - 20) < 0.01, `the crate is at ${crate.x}`);
        let top = hero.y;
        for (let i = 0; i < 40; ++i) {
            world.step(() => Limner.move.platformer(hero, 0, true, { jumpHeight: 50 }));
            top = Math.min(top, hero.y);
        }
        same(Math.round(80 - top), 50);
    },
    { ways },
);
