// Every sample and link of the manual. A page of mistakes goes through the same run, to show that each check can fail.
import assert from "node:assert/strict";
import fs from "node:fs";
import { before, test } from "node:test";
import { checkPages } from "./support/check.js";
import { manualPages, spell } from "./support/pages.js";

const broken = "tests/docs/broken.md";
/** What stands on the line that is blamed, or under it if that opens a block, and what is said of it. */
const mistakes = [
    ["[A missing page]", /there is no tests\/docs\/nowhere.md/],
    ["[A missing heading]", /README.md has no heading #nowhere/],
    ["hero.spedX", /no member named .spedX/],
    ['"no such colour"', /no such colour/],
    ["lives = 0;", /the step was taken/],
    ["return lives;", /ended with 3/],
    ["lives = 1;", /0 lines of the file hold "no such line"/],
    ["display.run(", /no such paint/],
    ["dropThru", /'dropThru' does not exist/],
    ["// Limn's", /Cannot find name 'Display'/],
    ["async function check", /a late failure/],
    ["<script src", /begin is not a function/],
    ['.x = "left"', /'string' is not assignable to type 'number'/],
    ["$HOME", /SC2086/],
    ["scripts/nothing", /there is no scripts\/nothing/],
    ["no-example", /there is no examples\/no-example/],
    ["--no-flag", /scripts\/run has no --no-flag/],
    ["limner nonsense", /there is no command "limner nonsense"/],
    ["--no-option", /limner-server has no --no-option/],
    ["nothing.conf", /there is no deploy\/nothing.conf/],
    ["frobnicate", /"frobnicate" is neither/],
    ["find_package", /the touch key is "Nothing"/],
    ["trailing", /JSON/],
    ["unchecked", /nothing checks a block of "python"/],
    ["display.add(hero);", /this is code/],
    ["project(other)", /CMakeLists.txt does not hold these lines/],
    ["echo skipped", /unknown mark "skip"/],
];

let problems;
before(async () => (problems = await checkPages([...manualPages(), broken])));

for (const page of manualPages()) {
    test(`the samples and links of ${page} work`, () => {
        assert.deepEqual(problems.filter((found) => found.page === page).map(spell), []);
    });
}

test("no other file is blamed", () => {
    assert.deepEqual(problems.filter(({ page }) => page !== broken && !manualPages().includes(page)).map(spell), []);
});

test("each kind of mistake is found, at its own line", () => {
    const lines = fs.readFileSync(new URL("broken.md", import.meta.url), "utf8").split("\n");
    const blamed = (line) => lines[lines[line - 1].startsWith("```") ? line : line - 1];
    const fits = ([text, pattern], { line, message }) => blamed(line).includes(text) && pattern.test(message);
    const found = problems.filter(({ page }) => page === broken);
    const missed = mistakes.filter((mistake) => !found.some((each) => fits(mistake, each)));
    const unexpected = found.filter((each) => !mistakes.some((mistake) => fits(mistake, each))).map(spell);
    assert.deepEqual({ missed, unexpected }, { missed: [], unexpected: [] });
});
