// The kinds of file and element that a game shows.
import { useGames } from "./support/games.js";

const { play, put } = useGames();

const sizes = { "unsized.svg": "", "shares.svg": 'width="100%" height="100%"', "tiny.svg": 'width="4" height="4"' };
for (const [name, size] of Object.entries(sizes)) {
    const shapes = '<path d="M0 0h2v2H0z" fill="red"/><path d="M1 1h1v1H1z" fill="blue"/>';
    put(name, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2" ${size}>${shapes}</svg>`);
}

play(
    "an SVG fills its box and is sharp, whatever size it states, alone or in a crowd",
    async (t, names) => {
        t.start();
        for (const name of names) {
            for (const count of [1, 300]) {
                const all = Array.from({ length: count }, () => t.added(new Component(80, 80, name, 0, 0, "image")));
                await t.loaded();
                t.step();
                const { box } = await t.look();
                t.same([name, ...box("red"), ...box("blue")], [name, 0, 0, 80, 80, 40, 40, 40, 40]);
                for (const each of all) each.destroy();
            }
        }
        t.added(new Sprite("unsized.svg", 75, 75, 4)).gotoFrame(3); // a browser makes it 150 pixels a side
        t.step();
        t.same((await t.look()).box("blue"), [0, 0, 75, 75]);
    },
    { data: Object.keys(sizes) },
);

play("a photograph is turned as its EXIF says, by every renderer", async (t) => {
    t.start();
    const context = Object.assign(document.createElement("canvas"), { width: 64, height: 32 }).getContext("2d");
    ["red", "blue"].forEach((color, i) => ((context.fillStyle = color), context.fillRect(32 * i, 0, 32, 32)));
    const jpeg = atob(context.canvas.toDataURL("image/jpeg", 1).split(",")[1]);
    const quarterTurn = "\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    const address = `data:image/jpeg;base64,${btoa(jpeg.slice(0, 2) + quarterTurn + jpeg.slice(2))}`;
    t.added(new Component(32, 64, address, 0, 0, "image"));
    await t.loaded();
    for (Limner.renderer of ["cpu", "gl", "canvas"]) {
        t.step();
        const { at } = await t.look();
        t.same([at(25, 5), at(5, 60)], ["red", "blue"].map(t.rgb), 5);
    }
});

play("an img that the game gave is followed through every change of its src", async (t) => {
    t.start();
    const [own, ...sharing] = [0, 20, 40].map((x) => t.added(new Component(16, 16, null, x, 0, "image")));
    own.image = new Image();
    const shared = Object.assign(new Image(), { src: "white.png" });
    for (const each of sharing) each.image = shared;
    for (const [file, color] of Object.entries({ "quarters.png": "red", "long.png": "teal" })) {
        own.image.src = shared.src = file;
        await t.loaded();
        t.step();
        (await t.look()).row(2, 2, 20, color, color, color);
    }
    own.setImage(fake.canvas);
    t.ok(own.image === fake.canvas);
});
