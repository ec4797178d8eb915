import { useGames } from "./support/games.js";

const { play } = useGames();

play("a tile's size is the map's divided by its grid, and the templates' array is left alone", async (t) => {
    t.start(90, 60);
    const templates = (display.tile = [new Component(64, 64, "red"), new Component(1, 1, "island.png", 0, 0, "image")]);
    display.map = [
        [1, 0, 2],
        [0, 0, 0],
    ];
    display.tileMap();
    display.tileFace.show();
    t.step();
    await t.loaded();
    t.step();
    const seen = await t.look();
    t.same(
        [seen.box("red"), seen.box("lime", 127)],
        [
            [0, 0, 30, 30],
            [70, 10, 10, 10],
        ],
    );
    t.same(seen.count("white"), 4 * 30 * 30);
    t.same(
        [display.tileFace, templates.length, fake.tileFace],
        [{ tileWidth: 30, tileHeight: 30 }, 2, display.tileFace],
    );
    t.ok(display.tileFace instanceof TileMap);
});

play("tiles are found, crashed into, changed and edited, and a list outlives their removal", async (t) => {
    t.start();
    fake.tile = ["red", "lime"].map((color) => new Component(1, 1, color));
    Object.assign(fake, { map: [[1, 2, 0, 2]], mapWidth: 40, mapHeight: 10 });
    fake.tileMap();
    const map = display.tileFace;
    map.show(0);
    t.same(map.rTile(1, 0), { x: 10, y: 0, width: 10, height: 10, tx: 1, ty: 0, tid: 2, color: "lime" });
    t.same(
        [map.rTile(1, 0) instanceof Tile, map.rTile(1, 0) instanceof Component, map.rTile(2, 0)],
        [true, true, undefined],
    );
    t.same([map.tileList, map.tiles(), tileComm.map(({ x }) => x)], Array(3).fill([0, 1, 3].map((tx) => ({ tx }))));
    t.same([commp, TCJSgameVariable.tileComm.length], [[], 3]);
    const probe = new Component(2, 2, "red", 12, 2);
    t.same([map.crashWith(probe), map.crashWith(probe, 1), map.crashWith(probe, 2)], [true, false, true]);

    map.rTile(0, 0).color = "blue";
    for (const { tx, ty } of map.tiles(2)) map.remove(tx, ty);
    map.add(1, 2, 0);
    t.step();
    (await t.look()).row(5, 5, 10, "blue", "white", "red", "white");
    t.same([display.map, map.crashWith(probe), map.tiles(2)], [[[1, 0, 1, 0]], false, []]);
});

play("a tile that is asked for keeps its look, whatever has become of its template", ({ start, same }) => {
    start();
    display.tile = ["red", "lime"].map((color) => new Component(1, 1, color));
    display.map = [[1, 2]];
    display.tileMap();
    display.tileFace.show();
    display.tile[0].color = "blue";
    display.tile.pop();
    same(display.tileFace.tiles(), [{ color: "red" }, { color: "lime" }]);
});

play(
    "a row that is longer than the first can be edited to its end, and the first no further",
    ({ start, same, reported }) => {
        start();
        display.tile = [new Component(1, 1, "red")];
        display.map = [[1], [0, 0, 1]];
        display.tileMap();
        display.tileFace.show();
        display.tileFace.remove(2, 1);
        same(display.tileFace.tiles(), [{ tx: 0, ty: 0 }]);
        display.tileFace.remove(2, 0);
        reported("2, 0 is outside");
    },
);

play("a stamp of a tile is an ordinary object, above the map", ({ start, same }) => {
    start();
    display.tile = [new Component(1, 1, "red")];
    display.map = [[1]];
    display.tileMap();
    display.tileFace.show();
    same(move.stamp(display.tileFace.rTile(0, 0)).limner.layer, 0);
});

play("show swaps maps or stacks them, and an edit keeps to its own map", async (t) => {
    t.start(30, 10);
    display.tile = ["red", "lime"].map((color) => new Component(1, 1, color));
    display.map = [[1, 1, 0]];
    display.tileMap();
    const map = display.tileFace;
    map.addMap([[0, 2, 0]]);
    const shows = async (...colors) => (t.step(), (await t.look()).row(5, 5, 10, ...colors));
    map.show(1);
    await shows("white", "lime", "white");
    map.add(2, 2, 0, 1);
    map.remove(0, 0);
    await shows("white", "lime", "lime");
    map.add(1, 0, 0);
    map.show([0, 1]);
    await shows("red", "lime", "lime");
    t.same([map.tiles(1).length, map.rTile(1, 0).tid], [2, 2]);
    await shows("red", "lime", "lime");

    fake.add(new Component(10, 10, "blue"), 1); // scenery goes with the map of its number
    map.show(1);
    await shows("blue", "lime", "lime");
});

play("an edit of a large map makes no object and rebuilds nothing", ({ start, same }) => {
    start();
    display.tile = [new Component(1, 1, "red")];
    let reads = 0;
    const row = Array(300).fill(1);
    display.map = new Proxy(
        Array.from(row, () => [...row]),
        { get: (rows, key) => (++reads, rows[key]) },
    );
    display.tileMap();
    display.tileFace.show();
    const [tile, { components }] = [display.tileFace.rTile(0, 0), Limner.memory()];
    for (const edit of [(map) => map.remove(5, 5), (map) => map.add(1, 5, 5)]) {
        reads = 0;
        edit(display.tileFace);
        same([reads < 10, display.tileFace.rTile(0, 0), Limner.memory().components], [true, tile, components]);
    }
});

play("the static layer has any size, is always current, and goes with the world's camera alone", async (t) => {
    t.start();
    const rock = new Component(10, 10, "blue", 3000, 2000);
    rock.speedX = 5;
    fake.add(rock);
    fake.add(new Component(16, 16, "quarters.png", 3020, 2000, "image"));
    fake.add(new Component(10, 10, "teal", 3040, 2000), 1);
    window.update = () => {
        Object.assign(display.camera, { x: 3000, y: 2000 });
        Object.assign(fake.camera, { x: 3000, y: 2000 });
        fake.camera.shake(9, 9);
    };
    t.step();
    await t.loaded();
    rock.color = "lime";
    t.step();
    (await t.look()).row(2, 2, 20, "lime", "red", "white");
    t.same([commp.length, TCJSgameVariable.commp[0].x, comm], [3, rock, []]);
    fake.scene = 1;
    fake.refresh();
    t.step();
    (await t.look()).row(2, 2, 20, "white", "white", "teal");
    t.same([fake.canvas.width, fake.canvas.height], [200, 100]);
    t.ok(fake instanceof Display && fake.context.canvas === fake.canvas);
});
