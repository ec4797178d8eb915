// Each single-player JavaScript example is won by its recording in tests/examples/playthroughs. With RECORD_TO naming a
// folder, a scripted player first records new ones there.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { launch, newPage, root, serve, webBuild } from "./support/browser.js";
import { visitWithTools } from "./support/game_page.js";
import { recordingOf } from "./support/tools.js";

const folder = process.env.RECORD_TO ?? path.join(root, "tests/examples/playthroughs");
let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve(path.join(webBuild, "examples/js"))])));
after(() => Promise.all([browser.close(), server.close()]));

/** Each `choose` runs in the page before a tick, and gives the keys to hold. */
const players = {
    swarm: {
        ended: "display.scene === OVER",
        won: "verdict.text === 'YOU WIN' && wave === WAVES && bugs.empty",
        /* global TITLE, ship, bugs, stings */
        choose() {
            if (display.scene === TITLE) return ["enter"];
            const [centreX, centreY] = [(it) => it.x + it.width / 2, (it) => it.y + it.height / 2];
            const dangers = [...stings, ...[...bugs].filter((bug) => bug.diving)];
            const away = (bug) => Math.abs(centreX(bug) - centreX(ship));
            const [prey = ship] = [...bugs].filter((bug) => bug.y < 450).sort((a, b) => away(a) - away(b));
            const costOf = (way) => {
                let cost = Math.abs(centreX(ship) + 24 * way - centreX(prey) - 35 * prey.speedX) / 1000;
                for (let ahead = 2; ahead < 40; ahead += 2) {
                    const x = Math.max(32, Math.min(centreX(ship) + (4 * way + ship.speedX / 2) * ahead, 448));
                    for (const it of dangers) {
                        const gap = Math.hypot(
                            centreX(it) + it.speedX * ahead - x,
                            centreY(it) + it.speedY * ahead - centreY(ship),
                        );
                        cost += Math.max(it.radius + 34 - gap, 0) / ahead;
                    }
                }
                return cost;
            };
            const [way] = [0, -1, 1].sort((a, b) => costOf(a) - costOf(b));
            return way ? ["space", way < 0 ? "left" : "right"] : ["space"];
        },
    },
    slimefall: {
        ended: "age > 0 && !playing",
        won: "heading.text === 'YOU WIN' && gathered >= GOAL && display.save.number('best', 0) === score",
        /* global playing, hero, slimes, coins */
        choose() {
            if (!playing) return display.frameNo % 2 ? ["enter"] : [];
            const nearest = (group) => {
                const low = [];
                group.forEach((it) => it.y > 400 && low.push(it.x + it.width / 2 - hero.x - 18));
                return low.sort((a, b) => Math.abs(a) - Math.abs(b))[0];
            };
            const [slime, coin] = [nearest(slimes), nearest(coins)];
            const toward = (gap) => (gap < 0 ? "left" : "right");
            if (Math.abs(slime) < 170 || (slime && !coin))
                return slime < 0 === hero.flipX ? ["space"] : ["space", toward(slime)];
            return coin ? [toward(coin)] : [];
        },
    },
};

async function open(t, name, query, replay) {
    const page = await newPage(t, browser, { viewport: { width: 200, height: 200 } });
    await page.route("**/won.replay", (route) => route.fulfill({ path: replay }));
    await visitWithTools(page, `${server.url}${name}/?test&${query}`);
    return page;
}

async function record(t, name, { ended, won, choose }, file) {
    for (let seed = 0; seed < 20; ++seed) {
        const page = await open(t, name, `record&seed=${seed}`);
        await page.evaluate(`{
            const player = { ${choose} };
            let held = [];
            Limner.test.until(() => {
                const wanted = player.choose();
                for (const key of held) if (!wanted.includes(key)) Limner.test.release(key);
                for (const key of wanted) if (!held.includes(key)) Limner.test.hold(key);
                held = wanted;
                return ${ended};
            }, 10_000).then(() => Limner.test.ticks(60));
        }`);
        if (await page.evaluate(won)) return fs.writeFileSync(file, await recordingOf(page));
        await page.close();
    }
    assert.fail("the scripted player did not win");
}

for (const [name, player] of Object.entries(players))
    test(`${name}'s play-through wins it`, async (t) => {
        const file = path.join(folder, `${name}.replay`);
        if (process.env.RECORD_TO) await record(t, name, player, file);
        const page = await open(t, name, "replay=won.replay", file);
        assert.ok(await page.evaluate(() => Limner.test.playToEnd()), page.messages.join("\n"));
        assert.ok(await page.evaluate(player.won));
        assert.match([...page.crashes, ...page.messages].join("\n"), /^limner: replayed .* each as it was recorded$/);
        t.diagnostic(page.messages[0]);
    });
