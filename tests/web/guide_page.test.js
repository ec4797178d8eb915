// The page of Limn's multiplayer guide, which is read from ../shared/seeds, on limner.js and limner-server.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { launch, newPage, root, webBuild } from "./support/browser.js";
import { startServer } from "./support/server.js";

const guide = path.join(root, "../shared/seeds/003_c1665122ae667faa.txt");
const skip = !fs.existsSync(guide) && "../shared/seeds is not there";

/* global remotePlayers, sendMove */
test("the guide's page connects, names itself, renames and chats", { skip }, async (t) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner guide "));
    const [server, browser] = await Promise.all([startServer(["--serve", folder]), launch()]);
    const [ann, bob] = [await newPage(t, browser), await newPage(t, browser)];
    t.after(async () => {
        await Promise.all([browser.close(), server.close()]);
        fs.rmSync(folder, { recursive: true });
    });
    const html = /<!DOCTYPE html>[^]*<\/html>/.exec(fs.readFileSync(guide, "utf8"))[0];
    assert.ok(html.includes("ws://localhost:8080"));
    fs.writeFileSync(path.join(folder, "index.html"), html.replaceAll("ws://localhost:8080", server.socketUrl));
    fs.copyFileSync(path.join(webBuild, "limner.js"), path.join(folder, "epic.js"));

    for (const [name, page] of Object.entries({ Ann: ann, Bob: bob })) {
        page.on("dialog", (dialog) => dialog.accept(name));
        await page.goto(server.url);
        await page.getByText(`Connected as ${name}`).waitFor();
    }
    const knows = (page, name) =>
        page.waitForFunction((name) => Object.values(remotePlayers).some((each) => each._name === name), name);
    async function say(page, line) {
        await page.keyboard.press("t");
        await page.locator("#chat-input").fill(line);
        await page.keyboard.press("Enter");
    }
    await Promise.all([knows(ann, "Bob"), knows(bob, "Ann")]);

    await ann.evaluate(() => sendMove(NaN, 0)); // the page passes over the error that this earns
    await say(ann, "/name Zoë");
    await knows(bob, "Zoë");
    await say(ann, "<i>hello</i>");
    await bob.getByText("Zoë: <i>hello</i>").first().waitFor();

    // The page has a mistake of its own, which keeps it from moving.
    const faults = [ann, bob].flatMap((page) => [
        ...page.crashes,
        ...page.messages.filter((line) => /error/i.test(line)),
    ]);
    assert.deepEqual(
        faults.filter((line) => !line.includes("SPEED is not defined")),
        [],
    );
});
