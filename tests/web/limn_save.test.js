import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet } from "./support/browser.js";
import { useGames } from "./support/games.js";
import { usePages } from "./support/limn.js";

const { play } = useGames();
const { open } = usePages();
const once = { ways: ["http"] };

play("a save keeps text, numbers and flags", ({ same }) => {
    Limner.id = `kinds ${location.protocol}`;
    const { save } = Limner;
    same([save.has("name"), save.text("name"), save.number("best"), save.flag("muted")], [false, "", 0, false]);
    same([save.text("name", "Al"), save.number("best", 7), save.flag("muted", true)], ["Al", 7, true]);
    save.set("name", "\ufeffZoë \0 🎲");
    save.set("", "");
    save.set("best", 0.1 + 0.2);
    save.set("muted", false);
    save.set(3, 4);
    same([save.text("name"), save.text("", "none"), save.has("")], ["\ufeffZoë \0 🎲", "", true]);
    same([save.number("best"), save.flag("muted", true), save.number("3")], [0.1 + 0.2, false, 4], 0);
    save.remove("best");
    same(save.keys(), ["", "3", "muted", "name"]);
    save.clear();
    same([save.keys(), save.flush()], [[], true]);
});

play(
    "each id has its own save, with an item for each key, and the first is the page's limner-id",
    async ({ same }) => {
        same(Limner.id, "abc1");
        Limner.save.set("a", 1);
        Limner.id = "other";
        same(Limner.save.keys(), []);
        Limner.save.set("b", 2);
        await null;
        same(localStorage["limner/abc1/save"].slice(0, -8), "LIMNSAVE\x01\x00");
        same(localStorage["limner/abc1/save:a"].slice(0, -8), "1");
        same(localStorage["limner/other/save:b"].slice(0, -8), "2");
        Limner.id = "abc1";
        same(Limner.save.keys(), ["a"]);
    },
    { ...once, html: '<meta name="limner-id" content="abc1"><script src="limner.js"></script>' },
);

play(
    "a wrong argument is told once, and changes nothing",
    ({ same, reported }) => {
        const { save } = Limner;
        same(Limner.id, `@${location.pathname}`);
        save.set("name", "Al");
        for (const [call, message] of [
            [() => save.set("bag", ["key"]), "JSON.stringify()"],
            [() => save.set("bag"), "was given undefined"],
            [() => save.set({}, 1), "for a key"],
            [() => same(save.number(Symbol(), 5), 5), "for a key"],
            [() => save.set("best", NaN), "NaN or infinite"],
            [() => save.set("long", "é".repeat(2 ** 25)), "limit of 2 MB"],
            [() => same(save.number("name", 5), 5), 'is "Al"; expected a number'],
            [() => same(save.flag("name", true), true), "expected true or false"],
        ]) {
            call();
            call();
            reported(message);
        }
        same(save.keys(), ["name"]);
        Limner.id = null;
        same(save.flush(), false);
        reported("Limner.id was given null");
    },
    once,
);

play(
    "a damaged save is kept, a newer one is left alone, and a write that fails goes with the next",
    ({ same, reported }) => {
        const { save } = Limner;
        localStorage["limner/damaged/save"] = "LIMNSAVE\x01\x05";
        Limner.id = "damaged";
        save.set("a", 1);
        same([save.flush(), localStorage["limner/damaged/save.damaged-1"]], [true, "LIMNSAVE\x01\x05"]);
        reported("it is truncated", "save.damaged-1");

        localStorage["limner/newer/save"] = "LIMNSAVE\x02";
        Limner.id = "newer";
        save.set("a", 1);
        same([save.flush(), save.number("a"), localStorage["limner/newer/save"]], [false, 1, "LIMNSAVE\x02"]);
        reported("cannot load the save", "cannot write the save");

        Limner.id = "full";
        const { setItem } = Storage.prototype;
        Storage.prototype.setItem = () => {
            throw Error("it is full");
        };
        save.set("first", 1);
        same(save.flush(), false);
        reported("it is full");
        Storage.prototype.setItem = setItem;
        save.set("second", 2);
        same(
            [save.flush(), ...["first", "second"].map((key) => localStorage[`limner/full/save:${key}`][0])],
            [true, "1", "2"],
        );
    },
    once,
);

test("what is saved just before a reload is there after it, wherever it was saved", async (t) => {
    const page = await open(
        t,
        `const visit = Limner.save.number("visit");
        const leave = () => (Limner.save.set("visit", visit + 1), location.reload());
        const display = new Display();
        if (visit === 0) onclick = leave;
        if (visit > 0) display.start();
        function update() {
            if (visit === 1 && display.frameNo === 1) leave();
            if (visit === 2) display.stop(), setTimeout(leave);
        }
        if (visit === 3) (onkeydown = leave), (document.title = "press");
        if (visit === 4) document.title = "done";`,
    );
    await page.mouse.click(5, 5);
    await page.waitForFunction(() => document.title === "press");
    await page.keyboard.press("a");
    await page.waitForFunction(() => document.title === "done");
    assert.equal(await page.evaluate(() => Limner.save.number("visit")), 4);
    assertQuiet(page);
});
