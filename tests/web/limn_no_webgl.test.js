import { useGames } from "./support/games.js";

const { play } = useGames(["--disable-3d-apis"]);

play("with WebGL switched off, a long run is drawn whichever renderer is asked for", async (t) => {
    t.same(document.createElement("canvas").getContext("webgl2"), null);
    t.start();
    for (let i = 0; i < 400; ++i) t.added(new Component(10, 10, "teal", i % 20, i / 20 - ((i / 20) % 1)));
    t.added(new Sprite("strip.png", 10, 10, 1, 1, 50, 0));
    await t.loaded();
    for (Limner.renderer of ["auto", "gl"]) {
        t.step();
        const seen = await t.look();
        t.same(
            [seen.box("teal"), seen.box("red")],
            [
                [0, 0, 29, 29],
                [50, 0, 10, 10],
            ],
        );
    }
});
