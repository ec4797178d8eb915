// One scene, written in each language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { probe, useBrowser } from "./games/player.js";
import { script } from "./support/limn.js";

const { play } = useBrowser();

/** Runs in a page. It is hashed() of games/playing.cpp. */
function hashed() {
    const { World, Group } = window.Limner;
    const world = new World({ width: 320, height: 200, seed: 7 });
    world.spawn(320, 10, "gray", 0, 190).solid = "block";
    const hero = Object.assign(world.spawn(10, 10, "red", 0, 100), { physics: true, gravity: 0.3, collide: "slide" });
    const balls = new Group(world);
    world.every(100, () => {
        const ball = balls.spawn(6, 6, "gold", world.random.range(0, 300), 0, "circle");
        Object.assign(ball, { speedY: 2, life: 200, collide: "bounce" });
        world.tween(ball, { alpha: 0.2 }, 500, { ease: "inOut" });
    });
    world.camera.follow(hero, true);
    world.post({ type: "keyChange", key: "right", down: true });
    const hashes = [];
    for (let tick = 1; tick <= 600; ++tick) {
        world.step(() => {
            hero.speedX = world.keys.right ? 0.4 : 0;
            for (const ball of balls) if (ball.crashWith(hero)) ball.destroy();
        });
        if (tick % 100 === 0) hashes.push(String(world.stateHash));
    }
    return hashes;
}

test("a scene has the same state hashes in C++ and in JavaScript", async (t) => {
    const page = await play(t, `${probe}?scene=hashed`);
    const inCpp = (await page.showFrames(1)).trim().split(" ");
    assert.equal(new Set(inCpp).size, 6);
    await page.goto("about:blank");
    await page.addScriptTag({ path: script });
    assert.deepEqual(await page.evaluate(hashed), inCpp);
});
