import { useGames } from "./support/games.js";

const { play } = useGames();

play("a Sprite takes one step a tick, whoever steps or draws it", ({ start, added, step, same }) => {
    start();
    const sprites = [0, 1, 2, 3].map(() => new Sprite("strip.png", 10, 10, 3, 2));
    const [, asked, drawn, both] = sprites;
    sprites.slice(0, 2).forEach((each) => added(each));
    window.update = () => {
        for (const each of [asked, both]) each.updateAnimation();
        for (const each of [drawn, both]) each.update(display.context);
    };
    const frames = sprites.map(() => "");
    for (let i = 0; i < 8; ++i) {
        step();
        sprites.forEach((each, n) => (frames[n] += each.getCurrentFrame()));
    }
    same(frames, Array(4).fill("00112200"));
});

play("a Sprite keeps its pace whatever is written to it in each tick", ({ start, added, step, same }) => {
    start();
    const sprite = added(new Sprite("strip.png", 10, 10, 3, 2));
    window.update = () => {
        sprite.x = "5"; // as from a slider
        sprite.limner.onHitSolid = () => {};
    };
    same(Array.from({ length: 8 }, () => (step(), sprite.currentFrame)).join(""), "00112200");
});

play("a Sprite stops, plays, jumps, and tells when it has played once", ({ start, added, step, same }) => {
    start();
    const sprite = added(new Sprite("strip.png", 10, 12, 4, 1, 5, 6));
    same(sprite, { frameWidth: 10, frameHeight: 12, width: 10, height: 12, frameCount: 4, frameSpeed: 1, x: 5, y: 6 });
    same(sprite, { currentFrame: 0, loop: true, paused: false, flipX: false, flipY: false, onComplete: null });
    sprite.stop();
    sprite.gotoFrame(2);
    step(3);
    same([sprite.currentFrame, sprite.isPlaying()], [2, false]);
    sprite.reset();
    sprite.play();
    same([sprite.currentFrame, sprite.isPlaying()], [0, true]);

    const calls = [];
    Object.assign(sprite, { loop: false, onComplete: () => calls.push("complete") });
    step(9);
    sprite.playOnce(() => calls.push("once"));
    step(9);
    same([calls, sprite.currentFrame, sprite.paused], [["complete", "once"], 3, true]);
});

play("a Sprite shows its frame flipped, turned and after show, and drawFrame draws any", async (t) => {
    t.start();
    const sprites = [0, 1, 2, 3].map((i) => t.added(new Sprite("quarters.png", 16, 16, 1, 1, 20 * i, 0)));
    sprites.forEach((each) => each.faceLeft());
    [0, 2, 3].forEach((i) => sprites[i].faceRight());
    sprites[2].flipY = true;
    sprites[3].angle = Math.PI;
    sprites[0].hide();
    sprites[0].show();
    const strip = t.added(new Sprite("strip.png", 10, 10, 6, 1, 80, 0));
    window.update = () => strip.drawFrame(display.context, 5, 100, 0);
    await t.loaded();
    t.step(5);
    (await t.look()).row(4, 4, 20, "red", "lime", "blue", "yellow", "cyan", "magenta");
});

play("an AnimatedSprite loops a clip, holds a one-shot's end, and plays the next", (t) => {
    t.start();
    const hero = t.added(new AnimatedSprite("strip.png", 10, 10, 3, 4));
    hero.addAnimation("run", 1, 2, 2);
    hero.addAnimation("hit", 3, 5, 1, false);
    t.same([hero.x, hero.y, hero.animations.run], [3, 4, { start: 1, end: 2, speed: 2, loop: true }]);
    const frames = (name) =>
        Array.from({ length: 5 }, () => (hero.playAnimation(name), t.step(), hero.currentFrame)).join("");
    t.same([frames("run"), frames("hit"), hero.paused], ["11221", "34555", true]);
    t.same([frames("run"), hero.paused, frames("fly"), hero.currentAnim], ["11221", false, "12211", "run"]);
    t.reported('"fly"');
});
