// The whole game as a user of limner.js would write it. The layers are a Tiled map with parallax, over which the camera
// flies, so everything else has the camera's speed added to its own.
import { offerGame } from "../game/player";
// prettier-ignore
import {
    bulletCount, bulletSquare, burstsInTick, columns, enemyCount, font, hasLeft, height, labelCount, loadFont,
    makeLayers, roll, rollBullet, rollEnemy, rollSparkSpeed, rows, scrollSpeeds, sparkOffset, sparksInBurst,
    sparkSquares, sparkTicks, type Square, width,
} from "../game/rules";
import { takeFrames } from "../scenes/frames";
import { AnimatedSprite, type Component, display, Limner, ParticleSystem, Tctxt } from "../scenes/limner";
import { loadImage } from "../scenes/plain";

const drift = scrollSpeeds[2];
const depths = { tiles: -3, enemies: -2, bullets: -1, labels: 1 }; // sparks are at 0

const art = await loadImage("art.png");
await loadFont();

/** A Component shows a whole file. */
function fileOf([x, y, side]: Square): string {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    canvas.getContext("2d")?.drawImage(art, -x, -y);
    return canvas.toDataURL();
}
const bulletFile = fileOf(bulletSquare);
const sparkFiles = sparkSquares.map(fileOf);

const grid = { tilewidth: 32, tileheight: 32 };
const level = {
    ...grid,
    type: "map",
    orientation: "orthogonal",
    width: columns,
    height: rows,
    parallaxoriginx: width / 2,
    parallaxoriginy: height / 2,
    tilesets: [{ ...grid, firstgid: 1, name: "art", image: "art.png", columns: 8, tilecount: 56 }],
    layers: makeLayers().map((cells, i) => ({
        type: "tilelayer",
        name: `layer ${i}`,
        width: columns,
        height: rows,
        data: [...cells],
        parallaxx: scrollSpeeds[i] / drift,
        properties: [{ name: "layer", type: "int", value: depths.tiles }],
    })),
};
await Limner.loadMap("level.tmj", { "level.tmj": JSON.stringify(level) });

const enemyGroup = new Limner.Group();
const enemies = Array.from({ length: enemyCount }, (_, i) => {
    const enemy = new AnimatedSprite("art.png", 32, 32, rollEnemy.x(), rollEnemy.y());
    enemy.speedX = drift + rollEnemy.speed();
    enemy.speedY = rollEnemy.speed();
    enemy.limner.layer = depths.enemies;
    const first = 8 * (3 + (i % 4));
    enemy.addAnimation("fly", first, first + 3, 8);
    enemy.playAnimation("fly");
    enemy.gotoFrame(first + ((i >> 2) % 4));
    return enemyGroup.spawn(enemy);
});
const labels = Array.from({ length: labelCount }, () => {
    const label = new Tctxt(font.size, font.family, "white", 0, 0, "left", false, "alphabetic");
    label.limner.layer = depths.labels;
    display.add(label);
    return label;
});
const bullets = new Limner.Group();
const sparks = new ParticleSystem(display);

const runFrame = takeFrames();
/** The engine draws in every frame, so a tick that is skipped has a canvas of one pixel. */
function frameOn(across: number, down: number): void {
    if (display.canvas.width !== across) display.scale(across, down);
    runFrame();
}
const game = { tick: 0, hits: 0, frame: () => frameOn(width, height), skip: () => frameOn(1, 1) };

function replaceBullets(left: number): void {
    bullets.forEach((bullet) => hasLeft(bullet.x - left, bullet.y) && bullet.destroy());
    bullets.forEachHit(enemyGroup, (bullet) => {
        bullet.destroy();
        ++game.hits;
    });
    for (let count = bullets.count; count < bulletCount; ++count) {
        const bullet = bullets.spawn(8, 8, bulletFile, left + rollBullet.x(), rollBullet.y(), "image");
        bullet.speedX = drift + rollBullet.speed();
        bullet.speedY = rollBullet.speed();
        bullet.limner.layer = depths.bullets;
    }
}

function giveOffSparks({ x, y }: Component): void {
    for (let i = 0; i < sparksInBurst; ++i) {
        sparks.emit(x + sparkOffset, y + sparkOffset, {
            type: "image",
            color: sparkFiles[roll(4)],
            // Limn's particles cover twice their speed in a tick.
            speedX: (drift + rollSparkSpeed()) / 2,
            speedY: rollSparkSpeed() / 2,
            width: 6,
            height: 6,
            life: sparkTicks + 1,
            gravity: 1 / 32,
            friction: 1,
            alphaFade: 1 / 64,
        });
    }
}

display.onUpdate = () => {
    const left = display.camera.x;
    ++game.tick;
    replaceBullets(left);
    for (let burst = 0; burst < burstsInTick; ++burst) giveOffSparks(enemies[roll(enemyCount)]);
    labels.forEach((label, i) => {
        label.setText(game.hits + game.tick * (i + 1));
        label.x = Math.floor(enemies[i].x) + drift;
        label.y = Math.floor(enemies[i].y) - 4;
    });
    for (const enemy of enemies) {
        if (enemy.x < left || enemy.x > left + width - 32) enemy.speedX = 2 * drift - enemy.speedX;
        if (enemy.y < 0 || enemy.y > height - 32) enemy.speedY = -enemy.speedY;
    }
    display.camera.x += drift;
};
display.perform();
display.start(width, height);
game.frame(); // which asks for the images
await Promise.all([bulletFile, ...sparkFiles].map(loadImage));
offerGame(game);
