import { useGames } from "./support/games.js";

const { play } = useGames();

play("a body lands on solid tiles, walks over their joints, and stops at a wall and a ceiling", (t) => {
    t.start();
    const stone = new Component(1, 1, "gray");
    stone.limner.solid = true;
    const row = (fill) => Array.from({ length: 202 }, (_, tx) => (tx === 201 ? 1 : fill));
    Object.assign(display, { tile: [stone], map: [row(1), row(0), row(0), row(1)], mapWidth: 2020, mapHeight: 40 });
    display.tileMap();
    display.tileFace.show();
    display.tileFace.rTile(50, 3);
    const hero = Object.assign(t.added(new Component(8, 8, "red", 0, 12)), { physics: true, gravity: 0.5 });
    const { limner } = hero;
    limner.collide = "slide";
    t.step(20);
    t.same([hero.y, limner.onGround, limner.onWall, stone.limner.solid], [22, true, 0, "block"]);
    hero.speedX = 10;
    t.step(200);
    t.same([hero.x, limner.onWall], [2000, 0]);
    t.step();
    t.same([hero.x, limner.onWall], [2002, 1]);
    hero.gravitySpeed = -50;
    t.step();
    t.same([hero.y, limner.onCeiling], [10, true]);
});

play("a fast bullet and a ray meet a thin wall once, on its near face", ({ start, added, step, same }) => {
    start();
    const wall = added(new Component(16, 100, "gray", 250, 0));
    wall.limner.solid = "block";
    const bullet = Object.assign(added(new Component(4, 4, "red", 0, 50)), { speedX: 100 });
    const hits = [];
    Object.assign(bullet.limner, { collide: "destroy", onHitSolid: (hit) => hits.push(hit) });
    step(9);
    same([hits, bullet.x, bullet.limner.added], [[{ component: wall, normalX: -1, normalY: 0 }], 246, false]);
    same(Limner.rayCast(0, 9, 900, 9), { component: wall, x: 250, y: 9, distance: 250 });
    same(Limner.rayCast(0, 9, 900, 9, wall), null);
});

play("a one-way platform lets a body up, carries it, and lets it drop through", ({ start, added, step, same }) => {
    start();
    const lift = added(new Component(50, 4, "gray", 0, 50));
    const hero = Object.assign(added(new Component(8, 8, "red", 0, 60)), {
        physics: true,
        gravity: 1,
        gravitySpeed: -9,
    });
    lift.limner.solid = "oneWay";
    hero.limner.collide = "slide";
    step(30);
    lift.speedY = -1;
    step(10);
    same([hero.y, hero.limner.onGround], [32, true]);
    hero.limner.dropThrough();
    step(6);
    same(hero.y > lift.y, true);
});

play("a group finds the same hits as a test of every pair, and its loops may destroy", ({ start, same, ok }) => {
    start();
    const [bullets, enemies] = [new Limner.Group(), new Limner.Group()];
    for (let i = 0; i < 200; ++i) (i % 2 ? bullets : enemies).spawn(9, 9, "red", (i * 37) % 101, (i * 53) % 97).id = i;
    const found = (search) => {
        const pairs = [];
        search((a, b) => pairs.push(`${a.id} ${b.id}`));
        return pairs.sort();
    };
    const everyPair = (meets) =>
        found((visit) => bullets.forEach((a) => enemies.forEach((b) => meets(a, b) && visit(a, b))));
    const hits = found((visit) => bullets.forEachHit(enemies, visit));
    ok(hits.length > 50);
    same(
        hits,
        everyPair((a, b) => a.crashWith(b)),
    );
    same(
        hits,
        found((visit) => enemies.forEach((enemy) => bullets.forEachHit(enemy, visit))),
    );
    same(
        found((visit) => bullets.forEachNear(enemies, 12.5, visit)),
        everyPair((a, b) => state.distance(a, b) <= 12.5),
    );

    let kills = 0;
    bullets.forEachHit(enemies, (bullet, enemy) => (bullet.destroy(), enemy.destroy(), ++kills));
    same([bullets.count, [...enemies].length, comm.length], [100 - kills, 100 - kills, 200 - 2 * kills]);
    const [first] = bullets;
    bullets.remove(first);
    enemies.clear();
    enemies.add(first);
    same([bullets.has(first), enemies.has(first), enemies.count], [false, true, 1]);
});

play("a group's options end its members by age, or outside the world", ({ start, step, same }) => {
    start();
    const [brief, flying] = [new Limner.Group({ life: 3 }), new Limner.Group({ destroyOutside: true })];
    const spark = brief.spawn(new Component());
    flying.spawn(1, 1, "red").speedX = 300;
    step(2);
    same([spark.limner.life, brief.count, flying.count], [1, 1, 1]);
    step(4);
    same([brief.count, flying.count, comm], [0, 0, []]);
});
