// A game of the engine's own API, which the tools play.
import * as everything from "limner/engine";
import { Display, reload, test, type TestOptions } from "limner/engine";

const options: TestOptions = { seed: 3 };
test.begin(options);
const display = new Display();
const hero = display.spawn(20, 20, "red");
void display.run(() => (hero.speedX = display.keys.right ? display.save.number("speed", 4) : 0));

test.hold(39);
void test.ticks(10).then(async () => (document.title = `at ${hero.x}, and ${await reload("a.png")}`));
Object.assign(window, { exported: Object.keys(everything) });

/** Never called: the compiler must refuse each line. */
export function mistakes(): void {
    // @ts-expect-error: there is no such option
    new Display({ wdith: 800 });
    // @ts-expect-error: there is no such key
    display.keys.pressed("spacebar");
    // @ts-expect-error: a tween changes only numbers
    display.tween(hero, { hidden: 1 }, 100);
    // @ts-expect-error: this is the engine's own
    void everything.script;
}
