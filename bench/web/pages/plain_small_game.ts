import { side, step } from "../scenes/orbs";
import { loadImage, playPlainly } from "../scenes/plain";
import { label, paddle, steer, walls } from "../scenes/small_game";

const image = await loadImage("orb.png");
const boxes = [...walls, paddle];
let speed = 0;
let score = 0;

playPlainly((context, orbs) => {
    speed = steer(paddle.x, speed, orbs);
    paddle.x += speed;
    for (const { x, y, width, height, color } of boxes) {
        context.fillStyle = color;
        context.fillRect(x, y, width, height);
    }

    for (const orb of orbs) {
        const { x, y } = orb;
        const across = x <= paddle.x + paddle.width && x + side >= paddle.x;
        if (speed && across && y <= paddle.y + paddle.height && y + side >= paddle.y) ++score;
        step(orb);
        context.drawImage(image, Math.round(orb.x), Math.round(orb.y));
    }

    context.font = `${label.size} ${label.font}`;
    context.textBaseline = "top";
    context.fillStyle = label.color;
    context.fillText(`Score: ${score}`, label.x, label.y);
});
