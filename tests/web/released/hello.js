// A bouncing ball, which the arrow keys or a finger roll about.
const display = new Display();
display.perform(); // 60 ticks a second
display.start(640, 400);
display.lgradient("bottom", "#16224a", "#3d5a98");

const ball = new Component(48, 48, "gold", 296, 120, "circle");
ball.physics = true;
ball.gravity = 0.5;
display.add(ball);

const hint = new Tctxt("22px", "sans-serif", "white", 320, 40, "center");
hint.setText("Hello! Try the arrows and Space, or a finger");
display.add(hint);

function update() {
    const touched = display.x !== false;
    const way = touched ? Math.sign(display.x - ball.x - 24) : !!display.keys[39] - !!display.keys[37];
    if (way) move.accelerate(ball, 0.5 * way, 0, 7);
    else move.decelerate(ball, 0.2, 0);

    if (ball.hitBottom() && (touched || display.keys[32])) ball.gravitySpeed = -14;
    move.bound(ball);
}
