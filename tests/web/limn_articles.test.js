// The samples in Limn's own articles, which are read from ../shared/seeds and run as they stand.
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "./support/browser.js";
import { useGames } from "./support/games.js";

const seeds = path.join(root, "../shared/seeds");
if (fs.existsSync(seeds)) playArticles();
else test("the samples of Limn's articles play", { skip: "../shared/seeds is not there" });

/** Code starts at a declaration or a comment, and runs to the next paragraph of prose. */
function samplesOf(article) {
    const samples = [[]];
    for (const paragraph of article.split("<script")[0].split(/\n\s*\n/)) {
        const isCode = /^(\s|\/\/|const |let |class |function \w+\(|[\w.]+ += |[\w.]+\(.*[;{[](\s*\/\/.*)?$)/.test(
            paragraph.split("\n")[0],
        );
        if (isCode) samples.at(-1).push(paragraph);
        else samples.push([]);
    }
    return samples.filter((sample) => sample.length > 0).map((sample) => sample.join("\n\n"));
}

function playArticles() {
    const { play, put, picture } = useGames();
    const [intermediate, advanced] = ["000_610abb6dd633d5c3.txt", "001_23199dee1544aab7.txt"].map((name) =>
        fs.readFileSync(path.join(seeds, name), "utf8"),
    );
    const lastOf = (article) => /<script src[^]*<\/script>/.exec(article)[0].replace("epic.js", "limner.js");

    play(
        "the platformer of the intermediate article plays unchanged",
        /* global player, scoreUI, p1 */
        async ({ step, same, ok, user, look }) => {
            // It jumps as it falls, since on the ground its own hitObject() turns the jump round, as under Limn.
            step(20);
            await user.keyboard.press("ArrowUp");
            step(12);
            same(player.y, 205 - 93);
            step(120);
            same([player.x, player.y], [100, 332], 1);
            await user.keyboard.down("d");
            step(120);
            await user.keyboard.up("d");
            same([player.speedX, scoreUI.text], [7, `Distance: ${Math.floor(player.x - 7)}`]);
            ok(display.camera.x > 400 && player.x > p1.x);
            step(60);
            same(player.speedX, 0);

            const seen = await look({ screenshot: true });
            same(seen.box("cyan"), [player.x - display.camera.x, player.y - display.camera.y, 36, 48], 1);
            seen.row(5, 100, 0, "#1a1a2e");
            same(seen.box("white", 60).slice(0, 2), [15, 15], 2);
        },
        { html: lastOf(intermediate) },
    );

    play(
        "the tiled world of the advanced article plays unchanged",
        /* global hud, ps */
        async ({ step, same, ok, user, look }) => {
            for (const key of "ds") await user.keyboard.down(key);
            step(60);
            for (const key of "ds") await user.keyboard.up(key);
            step(2);
            same([player.x, player.y, display.camera.x > 200], [660, 460, true], 1e-6);
            ok(/^X:6(59|60) {2}Y:4(59|60)$/.test(hud.text) && ps.particles.length > 50 && ps.particles.length <= 100);

            const seen = await look({ screenshot: true });
            same(seen.box("cyan"), [660 - display.camera.x, 460 - display.camera.y, 36, 36], 1);
            ok(seen.count("#228b22") > 1000 && seen.count("#0a0a10") > 1000 && seen.count("#ffe63c", 90) > 10);
        },
        { html: lastOf(advanced) },
    );

    // For each shorter sample in turn: the variables that it assumes, the key that a player holds while it runs, and
    // what is true after half a second. `seen` is the canvas.
    const hero = 'var player = testing.added(new Component(40, 40, "cyan", 900, 600));';
    const near = `${hero} move.teleport(player, 100, 100);`;
    const outcomes = [
        ["", 39, "player.x === 220 && player.y > 200"],
        ["", 0, "player.y > 200 && player.physics"],
        ["", 65, "box.x > 300 && box.x < 700 && box.y > 200"],
        ["", 0, "ball.x > 300 && ball.y < 450", "dblclick"],
        [hero, 68, "player.x === 1020 && display.camera.x > 500"],
        [hero, 187, "seen.box('cyan')[2] === 52"],
        ["", 68, "hero.currentAnim === 'run' && hero.currentFrame === 9 && explosion.currentFrame === 7"],
        [`${near} var dungeonDoor = player, snowDoor = new Component();`, 0, "seen.count('#333') > 100000"],
        ["var score = 7;", 0, "scoreText.text === 'Score: 7' && seen.box('#666')[0] === 13"],
        [near, 68, "player.speedX === 8"],

        ["", 68, "Math.round(player.x) === 525 && seen.count('#0d0d1a') > 400000"],
        [
            'display.tile = [new Component(1, 1, "red")]; display.map = Array.from(Array(6), () => Array(8).fill(0)); display.tileMap();',
            0,
            "seen.box('red').join() === '500,300,100,100'",
        ],
        [`${hero} var explosion = true;`, 0, "fake.camera.x === display.camera.x && seen.box('cyan')[2] > 40"],
        [near, 83, "Math.round(player.y) === 240"],
        ["", 0, "display.clearMargin[0] === 3000 && display.frameNo === 30"],
        ["", 0, "comm.length === 200"],
        [`${near} player.hide();`, 0, "trail.pool.length > 20 && seen.count('#7fffb2', 40) > 50"],
        [
            `${near} var enemy = testing.added(new Component(40, 40, "red", 130, 100));`,
            0,
            "enemy.hp === 15 && seen.count('#00cc44') > 100",
        ],
        ["var playerDied = false;", 32, "display.keys[32] === false && soundManager.sounds.shoot.loaded"],
        ["", 68, "hero.currentAnim === 'run' && hero.currentFrame === 9"],
    ];
    const samples = [intermediate, advanced].flatMap(samplesOf);
    for (const name of ["explode.png", "hero_sheet.png"]) picture(name, "long.png");
    const tone = fs.readFileSync(path.join(root, "tests/web/games/assets/tone.wav"));
    for (const name of ["jump.wav", "shoot.wav", "explode.wav", "background.mp3"]) put(`audio/${name}`, tone);

    for (let i = 0; i < Math.max(samples.length, outcomes.length); ++i) {
        const [assumed, key, outcome, event] = outcomes[i];
        const start = samples[i].includes("new Display") ? "" : "testing.start(800, 600);";
        play(
            `shorter sample ${i + 1} works: ${outcome}`,
            async ({ step, ok, user, look, loaded }, { key, outcome, event }) => {
                const name = { 32: "Space", 39: "ArrowRight", 187: "=" }[key] ?? String.fromCharCode(key).toLowerCase();
                await loaded();
                const sounds = () => Object.values(window.soundManager?.sounds ?? {});
                while (!sounds().every((sound) => sound.loaded)) await new Promise((end) => setTimeout(end, 5));
                if (key) await user.keyboard.down(name);
                if (event) await user.mouse[event](5, 5);
                step(30);
                if (key) await user.keyboard.up(name);
                if (outcome.includes("seen")) window.seen = await look();
                ok((0, eval)(outcome));
            },
            {
                ways: ["http"],
                html: `<body><script src="limner.js"></script><script>${start}${assumed}</script><script>${samples[i]}</script>`,
                data: { key, outcome, event },
            },
        );
    }
}
