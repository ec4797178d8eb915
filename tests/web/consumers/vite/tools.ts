import { Component, Display, Limner, type TestOptions } from "limner/dev";

const options: TestOptions = { seed: 3 };
Limner.test.begin(options);
const display = new Display();
const hero = new Component(20, 20, "red");
display.add(hero);
display.onUpdate = () => (hero.speedX = display.keys[39] ? Limner.save.number("speed", 4) : 0);
display.start();

Limner.test.hold(39);
void Limner.test.ticks(10).then(async () => (document.title = `at ${hero.x}, and ${await Limner.reload("a.png")}`));
