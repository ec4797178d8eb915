// A game in Limn's loop of 50 ticks that uses its save, timers, the date and listeners of its own.
/* exported typed */
const display = new Display();
display.start(320, 200);

const visits = Limner.save.number("visits") + 1;
Limner.save.set("visits", visits);

const hero = new Component(10, 10, "red", 20 * visits, 50);
const ledge = new Component(400, 10, "black", 0, 150);
hero.physics = true;
hero.gravity = 0.3;
hero.limner.collide = "slide";
ledge.limner.solid = "block";
display.add(hero);
display.add(ledge);

let typed = "";
addEventListener("keydown", ({ key }) => {
    if (key.length === 1) typed += key;
    hero.angle = (Date.now() % 1000) / 1000;
});
display.canvas.addEventListener("mousedown", ({ offsetX }) => move.glideX(hero, 300, offsetX));
setInterval(() => Limner.tween(ledge, { y: 120 + 60 * Math.random() }, 200, { ease: "inOut" }), 330);

function update() {
    if (display.keys[38] && hero.limner.onGround) hero.gravitySpeed = -6;
    if (display.x !== false) hero.width = 10 + display.y / 10;
}
