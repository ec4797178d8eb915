// Games written for Limn's globals at 4c22f0d, and the replays which that release recorded of them. Never record these
// again or change the games: they show that players' old files still play.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "./support/browser.js";
import { useTools } from "./support/tools.js";

const { put, open } = useTools();
const read = (...parts) => fs.readFileSync(path.join(root, ...parts));

/** `state` had the value `ending` when that release ended the recording. */
const games = {
    hello: { ticks: 557, state: "[ball.x, ball.y]", ending: [-4.599999999999998, 278.5] },
    shooter: { ticks: 1247, state: "[score, lives, ship.x]", ending: [100, 0, 8] },
    listeners: {
        ticks: 142,
        state: "[visits, typed, hero.x, hero.y, hero.width]",
        ending: [2, "Hi", 90, 116.63476060177689, 20],
    },
};

for (const [name, { ticks, state, ending }] of Object.entries(games))
    test(`the released replay of ${name} plays exactly`, async (t) => {
        if (name === "shooter") {
            for (const file of fs.readdirSync(path.join(root, "templates/assets/shooter")))
                put(`assets/${file}`, read("templates/assets/shooter", file));
            put("assets/lose.ogg", read("tests/audio/tones.ogg"));
        }
        put(`${name}.replay`, read("tests/web/released", `${name}.replay`));
        const game = read("tests/web/released", `${name}.js`).toString();
        const page = await open(t, game, `?test&replay=${name}.replay`, { viewport: { width: 400, height: 300 } });

        assert.ok(await page.evaluate("Limner.test.playToEnd()"), page.messages.join("\n"));
        assert.deepEqual(await page.evaluate(state), ending);
        assert.deepEqual(
            [...page.crashes, ...page.messages],
            [`limner: replayed ${ticks} of ${ticks} ticks, each as it was recorded`],
        );
    });
