// `limner new`, and what any of the commands says when it cannot begin.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { afterEach, before, beforeEach, test } from "node:test";
import { root } from "./support/browser.js";
import { finish, scratchFolder, write } from "./support/command.js";
import { installPrefix, limner } from "./support/prefix.js";
import { run } from "./support/process.js";

let folder;
before(installPrefix);
beforeEach(() => (folder = scratchFolder()));
afterEach(() => fs.rmSync(folder, { recursive: true }));

const read = (...names) => fs.readFileSync(path.join(folder, ...names), "utf8");
const listed = (name = "") => fs.readdirSync(path.join(folder, name)).sort();

test("it makes a project with the folder's name and an id of its own", async (t) => {
    for (const name of ["a/Café Race", "b/Café Race/"])
        assert.equal((await finish(t, folder, ["new", name])).status, 0);
    assert.deepEqual(listed("a/Café Race"), [
        ".gitignore",
        ".limner-id",
        "CMakeLists.txt",
        "README.md",
        "assets",
        "main.cpp",
    ]);
    const [first, second] = ["a", "b"].map((parent) => read(parent, "Café Race/main.cpp"));
    assert.match(second, /\.title = "Café Race"/);
    assert.doesNotMatch(first, /@(TITLE|ID)@/);
});

test("an odd name stays text in each kind of file, and the printed commands work in a shell", async (t) => {
    const name = `Zoë's "<b>" $HOME; #[1] \\ @ID@ &amp;`;
    const { stdout } = await finish(t, folder, ["new", name, "--lang", "js"]);
    const [cd, play] = stdout.match(/^ {2}\S.*/gm);
    assert.equal(await run(folder, "sh", "-c", `${cd} && pwd`), `${path.join(folder, name)}\n`);
    assert.match(await run(folder, "sh", "-c", `${play} --help`), /^Usage: limner run/);

    const title = /<title>([^<>"]*)<\/title>/.exec(read(name, "index.html"))[1];
    assert.equal(
        title.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
        name,
    );
    assert.equal(read(name, "README.md").split("\n")[0].replace(/\\(.)/g, "$1"), `# ${name}`);
});

test("it fills an empty folder where it is, and touches no other", async (t) => {
    const { ino } = fs.statSync(folder);
    const { status, stdout } = await finish(t, folder, ["new", "."]);
    assert.deepEqual([status, fs.statSync(folder).ino, stdout.includes("cd ")], [0, ino, false]);

    write(folder, { "main.cpp": "mine", "hidden/.env": "mine" });
    fs.symlinkSync("nowhere", path.join(folder, "link"));
    for (const name of [".", "main.cpp", "hidden", "link"]) {
        const { status, stderr } = await finish(t, folder, ["new", name]);
        assert.equal(status, 1, name);
        assert.match(stderr, /is already there, and is not an empty folder/);
    }
    assert.deepEqual([read("main.cpp"), listed("hidden")], ["mine", [".env"]]);
});

test("a folder that holds only a repository counts as empty", async (t) => {
    write(folder, { "game/.git/HEAD": "main" });
    assert.equal((await finish(t, folder, ["new", "game"])).status, 0);
    assert.deepEqual([read("game/.git/HEAD"), listed("game").includes("main.cpp")], ["main", true]);
});

test("of several that are given one folder at once, one makes the project", async (t) => {
    const languages = ["cpp", "js", "cpp", "js", "cpp", "js"];
    const results = await Promise.all(languages.map((lang) => finish(t, folder, ["new", "game", "--lang", lang])));
    const winners = languages.filter((_, i) => results[i].status === 0);
    assert.equal(winners.length, 1);
    const code =
        winners[0] === "cpp"
            ? ["CMakeLists.txt", "main.cpp"]
            : [".limner-types", "game.js", "index.html", "jsconfig.json"];
    assert.deepEqual(listed("game"), [".gitignore", ".limner-id", "README.md", "assets", ...code].sort());
});

test("a write that fails leaves nothing behind", async (t) => {
    const limited = ["-c", 'trap "" XFSZ; ulimit -f 1; exec "$0" new deep/er/game', limner];
    const { status, stderr } = await finish(t, folder, limited, { program: "sh" });
    assert.match(stderr, /cannot write ".*": File too large/);
    assert.deepEqual([status, listed()], [1, []]);
});

test("a bad command line is refused with its cause", async (t) => {
    for (const [args, status, cause] of [
        [["new"], 2, /needs one folder/],
        [["new", "my", "game"], 2, /spaces goes in quotes/],
        [["new", "a", "--template", "rpg"], 2, /"rpg"; expected blank\|platformer\|shooter\|multiplayer/],
        [["new", "a", "--lang", "c"], 2, /"c"; expected cpp\|js/],
        [["new", "a", "--force"], 2, /unknown flag "--force"/],
        [["new", "a\nb"], 1, /no control character/],
        [["run", "--seed", "3"], 2, /The game's own go after --/],
        [["run", "nowhere"], 1, /cannot open the project "nowhere": No such file/],
        [["run"], 1, /is not a project: it has no CMakeLists.txt or index.html/],
        [["run", root], 1, /does not call limner_project\(\)/],
    ]) {
        const result = await finish(t, folder, args);
        assert.match(result.stderr, cause);
        assert.deepEqual([result.status, listed()], [status, []]);
    }
});

test("the command that is not installed says how to get one that is", async (t) => {
    const { status, stderr } = await finish(t, folder, ["new", "a"], {
        program: path.join(root, "build/test/bin/limner"),
    });
    assert.match(stderr, /use `scripts\/run limner \.\.\.`, or install it/);
    assert.deepEqual([status, listed()], [1, []]);
});

test("missing tools are named, with how to get them", async (t) => {
    await finish(t, folder, ["new", "."]);
    const bare = await finish(t, folder, ["run"], { env: { PATH: folder, CXX: undefined } });
    assert.match(bare.stderr, /a C\+\+ compiler .*CMake, Ninja.*apt install g\+\+ cmake ninja-build pkg-config\n/);
    const wrong = await finish(t, folder, ["run"], { env: { CXX: "g++-99" } });
    assert.match(wrong.stderr, /"g\+\+-99" that CXX names/);
    const library = await finish(t, folder, ["run"], { env: { PKG_CONFIG_LIBDIR: folder, PKG_CONFIG_PATH: "" } });
    assert.match(library.stderr, /not installed: sdl2, .*apt install libsdl2-dev /);
    assert.deepEqual([bare.status, wrong.status, library.status], [1, 1, 1]);
});
