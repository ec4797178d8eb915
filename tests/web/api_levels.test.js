// LDtk projects and atlases, whose files a page gets in its own time. The readers have their own tests.
import fs from "node:fs";
import { useGames } from "./support/games.js";

const { play, put, picture } = useGames();
const ways = ["http"];

// The fixture, with each level in a file of its own.
const project = JSON.parse(fs.readFileSync(new URL("../formats/world.ldtk", import.meta.url), "utf8"));
project.levels = project.levels.map((level) => {
    const externalRelPath = `my world/${level.identifier}.ldtkl`;
    put(`maps/${externalRelPath}`, JSON.stringify(level));
    return { ...level, layerInstances: null, externalRelPath };
});
put("maps/world.ldtk", JSON.stringify(project));
picture("maps/tiles.png", "long.png");

play(
    "an LDtk level or world loads from its files, with its collision, entities and typed fields",
    async ({ same, ok }) => {
        const display = new Limner.TestDisplay({ width: 64, height: 48 });
        const hall = await display.loadMap("maps/world.ldtk");
        display.ticks();
        same([`${display.picture().at(2, 20)}`, `${display.picture().at(2, 40)}`], ["#000080", "#008080"]);
        ok(display.isSolid({ x: 4, y: 36, width: 4, height: 4 }), "the floor is solid");
        same([hall.idAt(0, 1), hall.levels[0].neighbours], [hall.kindNamed("ladder"), ["Cave"]]);
        same(hall.object("Player").properties, { lives: 3, brave: true, code: "007", "says.0": "Oh, héllo" });
        hall.destroy();

        const world = await display.loadMap("maps/world.ldtk#World");
        same(world.object(world.object("Door").properties.to), { x: 4, y: 36, iid: "exit-iid" });
        const error = await display.loadMap("maps/world.ldtk#Attic").catch((cause) => cause);
        ok(error.message.includes('no level or world named "Attic"'), error.message);
    },
    { ways },
);

const frame = (x, w, h, more) => ({ frame: { x, y: 0, w, h }, ...more });
const meta = (image, other) => ({ image, related_multi_packs: [other] });
put(
    "a.json",
    JSON.stringify({
        frames: { "run_2.png": frame(0, 16, 8, { rotated: true }) },
        meta: meta("quarters.png", "b.json"),
    }),
);
put(
    "b.json",
    JSON.stringify({
        frames: { "run_1.png": frame(10, 10, 10, { pivot: { x: 0.5, y: 1 } }) },
        meta: meta("art/strip.png", "a.json"),
    }),
);

play(
    "an atlas's pages make one sheet, whose frames have names, sizes and pivots",
    async ({ same }) => {
        const display = new Limner.TestDisplay({ width: 16, height: 16 });
        const sprite = display.spawn(new Limner.AnimatedSprite(await display.loadSheet("a.json")));
        const colors = () => (display.ticks(), [2, 12].map((x) => `${display.picture().at(x, 4)}`));
        same([colors(), sprite.slicePoint("pivot")], [["#00ff00", "#ffffff"], { x: 5, y: 10 }]);
        sprite.gotoFrame("run_2");
        same([colors(), sprite.width, sprite.sheet.frame("run_2").size], [["#ff0000", "#0000ff"], 16, { x: 16, y: 8 }]);
        window.testing.messages.length = 0; // the image was first looked for in art/
    },
    { ways },
);

const samples = new URL("../../../shared/ldtk/", import.meta.url);
const hasSamples = fs.existsSync(samples);
for (const folder of hasSamples ? ["", "atlas/", "SeparateLevelFiles/"] : [])
    for (const name of fs.readdirSync(new URL(folder, samples)).filter((each) => /\.(ldtkl?|png)$/.test(each)))
        put(`samples/${folder}${name}`, fs.readFileSync(new URL(folder + name, samples)));

play(
    "LDtk's sample projects load",
    async ({ same }) => {
        const display = new Limner.TestDisplay({ width: 16, height: 16 });
        for (const [name, width, objects] of [
            ["AutoLayers_1_basic.ldtk", 296, 0],
            ["AutoLayers_2_stamps.ldtk", 272, 0],
            ["SeparateLevelFiles.ldtk#World", 720, 0],
            ["Test_file_for_API_showing_all_features.ldtk", 680, 11],
            ["Typical_2D_platformer_example.ldtk#World", 1152, 15],
        ]) {
            const map = await display.loadMap(`samples/${name}`);
            display.ticks();
            same([map.bounds.width, map.objects().length, display.isSolid(map.bounds)], [width, objects, true]);
            map.destroy();
        }
    },
    { ways, skip: !hasSamples && "LDtk's sample projects are not in ../shared/ldtk" },
);
