// A bouncing ball, which the arrow keys or a finger roll about.
const { Display, Tctxt, move } = Limner;

const display = new Display({ width: 640, height: 400 });
display.lgradient("bottom", "#16224a", "#3d5a98");

const ball = display.spawn(48, 48, "gold", 296, 120, "circle");
ball.physics = true;
ball.gravity = 0.5;

const hint = "Hello! Try the arrows and Space, or a finger";
display.spawn(new Tctxt(hint, { font: "22px sans-serif", color: "white", x: 320, y: 40, align: "center" }));

display.run(() => {
    const { keys, press } = display;
    const way = press ? Math.sign(press.x - ball.center.x) : keys.right - keys.left;
    if (way) move.accelerate(ball, 0.5 * way, 0, 7);
    else move.decelerate(ball, 0.2, 0);

    if (ball.hitBottom() && (press || keys.space)) ball.gravitySpeed = -14;
    move.bound(ball);
});
