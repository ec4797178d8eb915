// The example on `relay`, played by two pages with real keys.
import { test } from "node:test";
import { assertQuiet, newPage } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { server, browser } = useRelay();

async function open(t, name) {
    const page = await newPage(t, browser(), { viewport: { width: 800, height: 560 } });
    page.on("response", (response) => response.ok() || page.crashes.push(`${response.url()} is missing`));
    await page.goto(`${server().url}snowball/`);
    await page.getByLabel("Your name").pressSequentially(`${name}\n`);
    await until(page, `room.me?.name === "${name}"`);
    return page;
}

async function holding(page, key, play) {
    await page.keyboard.down(key);
    await play();
    await page.keyboard.up(key);
}

test("in snowball one takes the crown, another knocks it off, and a round is won", async (t) => {
    const [ada, sam] = [await open(t, "Ada"), await open(t, "Sam")];
    await sam.evaluate("move.teleport(hero, 100, 300)");
    await ada.evaluate("move.teleport(hero, crown.x, 300)");
    await holding(ada, "ArrowUp", () => until(sam, "king() && room.shared(king()).owner.name === 'Ada'"));
    await until(sam, "getSeconds()[room.shared(king()).owner.id] > 0 && king().y < 45");

    await ada.evaluate("void (scoreSecond = () => {})"); // or on a slow machine the round might end meanwhile
    await holding(sam, "w", () => until(sam, "hero.y < 45"));
    await holding(sam, "d", () => until(sam, "hero.angle === 0"));
    await sam.evaluate("move.teleport(hero, 150, 40), hero.stopMove()");
    await ada.evaluate("void room.on('hit', () => (window.knock = hero.speedX))");
    await holding(sam, "Space", () => until(ada, "window.knock > 5"));
    await until(sam, "room.get('crown').x || king()");

    await sam.evaluate("room.set('seconds', { [room.me.id]: GOAL - 1 }), room.set('crown', { wearer: room.me.id })");
    await until(ada, "room.get('winner')?.name === 'Sam' && getSeconds()[room.me.id] === 0");
    [ada, sam].forEach(assertQuiet);
});
