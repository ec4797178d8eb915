// A game that depends on the npm package. Its title tells how it went.
import * as everything from "limner";
import { Component, Display, type Group, Limner, move, SoundManager } from "limner";

class Ball extends Component {
    hits = 0;
}

const display = new Display();
const balls: Group<Ball> = new Limner.Group();
const ball = balls.add(new Ball(20, 20, "red", 100, 200));
const coin = new Component(10, 10, "gold", 105, 240);
ball.speedY = 5;
display.add(ball);

window.soundManager = new SoundManager();
move.sound.setMasterVolume(0.5);

display.onUpdate = () => {
    if (coin.y > 0)
        balls.forEachHit(coin, (member) => {
            ++member.hits;
            coin.y = -100;
        });
    if (!ball.hitBottom()) return;
    document.title = `landed at ${ball.y} after ${ball.hits} hit`;
    display.stop();
};
display.start();
Object.assign(window, { exported: Object.keys(everything) });

/** Never called: the compiler must refuse each line. */
export function mistakes(): void {
    // @ts-expect-error: a speed is a number
    ball.speedX = "fast";
    // @ts-expect-error: there is no such side
    move.position(ball, "middle");
    // @ts-expect-error: this is the engine's own
    display.camera.push();
}
