// Where `limner export` writes, what it refuses, and what it says.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertRefused, filesIn, mustExport, putFiles, useProjects } from "./support/export.js";
import { limner } from "./support/prefix.js";
import { run } from "./support/process.js";

const makeProject = useProjects();
const files = {
    "index.html": '<script src="limner.js"></script><script src="game.js"></script>',
    "game.js": "new Display().start();",
    "assets/words.txt": "word ".repeat(200_000),
};
const web = (out) => ["--web", out];

test("it lists each file and the size, and compresses what compresses", () => {
    const project = makeProject({ ...files, "assets/a\x1b[2J.txt": "" });
    const { stdout, stderr } = mustExport(path.dirname(project), "mön jeu", ...web("out"));
    assert.equal(stderr, "");
    assert.match(stdout, /^Exported to "out", [\d.]+ MB:\n +[\d.]+ [kM]B {2}index\.html\n/);
    assert.match(stdout, /\n +\d kB {4}assets\/words\.txt\n/);
    for (const name of ["limner.js", "game.js", "mön jeu.zip", "assets/a\\x1b[2J.txt"])
        assert.ok(stdout.includes(` ${name}\n`), name);
});

test("it names the files that it has left out", () => {
    const project = makeProject({ ...files, "README.md": "", "levels/1.txt": "", ".env": "" });
    assert.match(mustExport(project, ...web("out")).stdout, /^Left out: "levels\/1.txt"\. If the game reads one/m);
});

test("it tells of a second page that a script may go to", () => {
    const project = makeProject({ ...files, "game.js": 'location = "won.html";', "won.html": "" });
    assert.match(mustExport(project, ...web("out")).stderr, /can fetch "won.html", but cannot go to it/);
});

test("it tells of Ogg files, which older iPhones do not play", () => {
    const project = makeProject({ ...files, "assets/a.ogg": "", "assets/b.OPUS": "", "assets/c.mp3": "" });
    assert.match(mustExport(project, ...web("out")).stderr, /Safari before 18\.4 .* "assets\/a\.ogg" and 1 more\./);
});

test("the zip has the page at its root and nothing else, and the page has the licences", async () => {
    const project = makeProject(files);
    mustExport(project, ...web("out"));
    await run(project, "unzip", "out/mön jeu.zip", "-d", "../unzipped");
    const page = filesIn(path.join(project, "out"))["index.html"];
    assert.deepEqual(filesIn(path.join(project, "../unzipped")), { "index.html": page });
    for (const words of ["Permission is hereby granted", "Apache License", "Arjun Barrett"])
        assert.ok(page.includes(words), words);
});

test("an export inside the project is not part of the next", () => {
    const project = makeProject({ ...files, "game.js": '"index.html"; "mön jeu.zip"' });
    const first = mustExport(project, ...web("out/a")).stdout;
    assert.equal(mustExport(project, ...web("out/a")).stdout, first);
    assert.equal(mustExport(project, ...web("out/b")).stdout, first.replaceAll("out/a", "out/b"));
});

test("the earlier export's stale files go, and what the author has added stays", () => {
    const project = makeProject(files);
    const out = putFiles(path.join(project, "../out"), { ".git/HEAD": "main" });
    mustExport(project, ...web(out));
    putFiles(out, { CNAME: "example.com", ".limner-export-draft/new/index.html": "of a killed export" });
    fs.renameSync(project, `${project} 2`);
    mustExport(`${project} 2`, ...web(`${out}/`));
    assert.deepEqual(Object.keys(filesIn(out)), [
        ".git/HEAD",
        ".limner-export",
        "CNAME",
        "index.html",
        "mön jeu 2.zip",
    ]);
});

test("a folder that is no export's is refused, and nothing changes", () => {
    const project = makeProject({ ...files, "notes/index.html": "mine", "notes.txt": "mine" });
    fs.symlinkSync("assets", path.join(project, "link"));
    const before = filesIn(project);
    for (const [out, reason] of [
        [".", /holds the project itself/],
        ["..", /holds the project itself/],
        ["assets", /its own files in assets\//],
        ["assets/out", /its own files in assets\//],
        ["link/out", /its own files in assets\//],
        ["notes", /is no earlier export, and holds "index.html"/],
        ["notes.txt", /is not a folder/],
        ["notes.txt/out", /Not a directory/],
    ])
        assertRefused(project, web(out), reason);
    assert.deepEqual(filesIn(project), before);
    assert.deepEqual(fs.readdirSync(path.join(project, "assets")), ["words.txt"]);
});

test("nothing that the author has changed, put in the way or linked to is replaced", () => {
    const record = (out) => path.join(out, ".limner-export");
    const rename = (out, to) =>
        fs.writeFileSync(record(out), fs.readFileSync(record(out), "utf8").replace("index.html", to));
    for (const [meddle, reason] of [
        [(out) => fs.appendFileSync(path.join(out, "index.html"), "<p>Mine"), /"index.html" has been changed/],
        [(out) => rename(out, "gone.html"), /"index.html" is in the way/],
        [(out) => fs.truncateSync(record(out), 9), /is damaged/],
        [(out) => (fs.symlinkSync(".", path.join(out, "link")), rename(out, "link/index.html")), /has been changed/],
    ]) {
        const project = makeProject(files);
        const out = path.join(project, "out");
        mustExport(project, ...web(out));
        meddle(out);
        const before = filesIn(out);
        assertRefused(project, web(out), reason);
        assert.deepEqual(filesIn(out), before);
    }
});

test("an export that cannot be written leaves the earlier one whole", async () => {
    const project = makeProject(files);
    mustExport(project, ...web("out"));
    const before = filesIn(path.join(project, "out"));
    putFiles(project, { "game.js": "changed" });
    const limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 50; exec "$@"', "sh", limner, "export", ...web("out")];
    await assert.rejects(run(project, ...limited), { code: 1, stderr: /File too large/ });
    await assert.rejects(run(project, "flock", "out", limner, "export", ...web("out")), { stderr: /another export/ });
    assert.deepEqual(filesIn(path.join(project, "out")), before);
});

test("an asset need not fit in memory, and running out of that is told in words", async () => {
    const project = makeProject({ ...files, "assets/music.ogg": "" });
    fs.truncateSync(path.join(project, "assets/music.ogg"), 100e6);
    const limited = ["prlimit", "--data=60000000", limner, "export", ...web("out")];
    assert.match(await run(project, ...limited), /kB {4}assets\/music.ogg\n/);

    const before = filesIn(path.join(project, "out"));
    putFiles(project, { "index.html": "<br>".repeat(2e6) });
    await assert.rejects(run(project, ...limited), { code: 1, stderr: /^limner: out of memory/ });
    assert.deepEqual(filesIn(path.join(project, "out")), before);
});

test("files past the limit are refused before a build", () => {
    const project = makeProject({ "CMakeLists.txt": "limner_project()", "assets/film.webm": "" });
    fs.truncateSync(path.join(project, "assets/film.webm"), 129e6);
    assertRefused(project, web("out"), /come to 129\.0 MB.* at most 128\.0 MB.*"assets\/film.webm"/);
    assert.deepEqual(fs.readdirSync(project), ["CMakeLists.txt", "assets"]);
});

test("a command that cannot be meant is refused", () => {
    const project = makeProject(files);
    assertRefused(project, [], /needs --web OUT, --desktop OUT or both/, 2);
    assertRefused(project, web(""), /--web needs a value/, 2);
    assertRefused(project, ["a", "b", ...web("out")], /one project/, 2);
    assertRefused(project, ["--wbe", "out"], /unknown flag "--wbe"/, 2);
    for (const server of ["example.com", "wss://me:secret@example.com", "wss://example.com/?token=1"])
        assertRefused(project, [...web("out"), "--server", server], /--server expects/, 2);
    assertRefused(project, ["--deploy", "out"], /no file there has a default export/);

    const cpp = makeProject({ "CMakeLists.txt": "limner_project()" });
    assertRefused(cpp, ["--deploy", "out"], /no \.cpp file in its server\//);
    for (const out of ["build", "build/limner-web"]) assertRefused(cpp, web(out), /the project is built there/);
    assertRefused(cpp, [...web("out"), "--desktop", "./out/"], /a folder of their own/);
    assertRefused(cpp, [...web("out"), "--desktop", "out/linux"], /a folder of their own/);
});
