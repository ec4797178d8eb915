import fs from "node:fs";
import path from "node:path";
import { root } from "./support/browser.js";
import { useGames } from "./support/games.js";

const { play } = useGames();

/** The words in the code of the other tests, but for the fuzzer's, which calls whatever it finds. */
const tested = fs
    .readdirSync(path.join(root, "tests/web"))
    .filter((name) => /^(limn_(?!fuzz|coverage)|relay|dev_)/.test(name))
    .flatMap((name) =>
        fs
            .readFileSync(path.join(root, "tests/web", name), "utf8")
            .replace(/^ *(\/\/|\/\*|(play|test)\("|"[^"\n]*",$).*/gm, "")
            .match(/\w+/g),
    );

const reference = path.join(root, "../shared/LIMN_API.md");
const hasReference = fs.existsSync(reference);
/** The name that starts each piece of code in the reference's sections on members. */
const promised = !hasReference
    ? []
    : Array.from(
          fs
              .readFileSync(reference, "utf8")
              .match(/## Display[^]*## What real/)[0]
              .matchAll(/`([^`]*)`/g),
          ([, code]) => /^[a-z]\w*(?=$|[([])/i.exec(code)?.[0],
      ).filter(Boolean);

play(
    `each member of the API is in a test${hasReference ? ", and none in Limn's reference is missing" : " (../shared is not there to compare with)"}`,
    async ({ start, same }, { tested, promised }) => {
        const engine = await import(new URL("limner-engine.mjs", location));
        start();
        display.tileMap();
        const system = new ParticleSystem(display);
        const owners = [
            ...[
                display,
                fake,
                display.camera,
                display.tileFace,
                new Tile(),
                new Tctxt(),
                new Particle(0, 0),
                Mouse.limner,
            ],
            ...[new AnimatedSprite("strip.png", 1, 1), system, system.createEmitter(0, 0), new SoundManager()],
            ...[new Sound("tone.wav"), mouse, move, move.particles, move.sound, state, TCJSgameVariable],
            ...[Limner, Limner.gamepads[0], new Limner.Group(), await Limner.loadMap("m", { m: '{"layers": []}' })],
        ];
        const members = new Set();
        for (const owner of owners)
            for (let at = owner; at !== Object.prototype; at = Object.getPrototypeOf(at))
                for (const name of Object.getOwnPropertyNames(at)) members.add(name);
        window.testing.messages.length = 0;

        // The engine's own names are api_fuzz.test.js's to call.
        const inherited = [engine.Component, engine.Gamepad, engine.GroupBase, engine.Group];
        const implied = [
            ...["constructor", "toJSON", ...Object.keys(engine)],
            ...inherited.flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype)),
        ];
        same(
            [...members].filter((name) => !tested.includes(name) && !implied.includes(name)),
            [],
        );
        // The rest are names of options and of arguments, and values.
        const options =
            /^(random\w+|colors|rate|speed|autoplay|music_|false|top|bottom|left|right|center|parent|where|other)$/;
        same(
            promised.filter((name) => !members.has(name) && !(name in window) && !options.test(name)),
            [],
        );
    },
    { ways: ["http"], data: { tested: [...new Set(tested)], promised } },
);
