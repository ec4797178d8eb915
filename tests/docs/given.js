// What a JavaScript fragment of the manual may use without declaring it. given.hpp has the same for C++.
/* exported x, y */
const display = new Display();
const hero = new Component(36, 48, "cyan", 100, 100);
const ball = new Component(32, 32, "gold", 50, 50, "circle");
const wall = new Component(200, 20, "gray", 100, 300);
const score = new Tctxt("16px", "Arial", "black", 0, 0);
const bullets = new Limner.Group();
const enemies = new Limner.Group();
const x = 200;
const y = 100;

display.perform();
display.start(800, 400);
for (const component of [hero, ball, wall, score]) display.add(component);
bullets.spawn(4, 12, "yellow", 400, 100);
enemies.spawn(32, 32, "red", 390, 90);
