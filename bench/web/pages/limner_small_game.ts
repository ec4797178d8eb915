import { addOrb, Component, display, playWithLimner, Tctxt } from "../scenes/limner";
import { bounce } from "../scenes/orbs";
import { label, paddle, steer, walls } from "../scenes/small_game";

const boxes = [...walls, paddle].map(({ x, y, width, height, color }) => new Component(width, height, color, x, y));
for (const box of boxes) display.add(box);
const player = boxes[walls.length];

const text = new Tctxt(label.size, label.font, label.color, label.x, label.y, "left", false, "top");
display.add(text);
let score = 0;

await playWithLimner(
    (orb) => addOrb(orb),
    (orbs) => {
        player.speedX = steer(player.x, player.speedX, orbs);
        for (const orb of orbs) {
            if (player.speedX && player.crashWith(orb)) ++score;
            bounce(orb);
        }
        text.setText(`Score: ${score}`);
    },
);
