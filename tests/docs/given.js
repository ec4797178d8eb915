// What a JavaScript fragment of the manual may use without declaring it. given.hpp has the same for C++.
import { Component, Display, Group, Tctxt } from "limner/engine";

class Enemy extends Component {
    health = 3;
}

export const display = new Display({ width: 800, height: 400 });
export const hero = new Component(36, 48, "cyan", 100, 100);
export const ball = new Component(32, 32, "gold", 50, 50, "circle");
export const wall = new Component(200, 20, "gray", 100, 300);
export const score = new Tctxt("Score: 0");
export const bullets = new Group(display);
/** @type {Group<Enemy>} */
export const enemies = new Group(display);
export const x = 200;
export const y = 100;

for (const component of [hero, ball, wall, score]) display.add(component);
bullets.spawn(4, 12, "yellow", 400, 100);
enemies.spawn(Enemy, 32, 32, "red", 390, 90);
