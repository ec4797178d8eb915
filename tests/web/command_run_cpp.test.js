// `limner run` on a C++ project. The tests share one, in order, since its first build is what takes the time.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { descendants, finish, isAlive, scratchFolder, start, until, write } from "./support/command.js";
import { installPrefix, limner, prefix } from "./support/prefix.js";
import { run } from "./support/process.js";

const outside = scratchFolder();
let project = path.join(outside, `Zoë's "<game>" $x; #[1] $<|\\`);
before(async () => {
    await installPrefix();
    await run(outside, limner, "new", project);
});
after(() => fs.rmSync(outside, { recursive: true }));

/** It says who it is, and ends as the file "order" in its working directory tells it to. */
const probe = `#include "word.hpp"
#include <csignal>
#include <cstdio>
#include <unistd.h>
int main(int argc, char** argv) {
    limner::Display display({.width = 64, .height = 64, .title = "probe"}, argc, argv);
    limner::Component picture(64, 64, limner::Image("assets/paint.png"));
    display.add(picture);
    int ticks = 0;
    const int status = display.run([&](double) {
        if (ticks++ == 0) std::printf("%s is %d\\n", word(), getpid()), std::fflush(stdout);
        int order = 0;
        if (std::FILE* file = std::fopen("order", "r"); file && std::fscanf(file, "%d", &order) == 1) {
            std::remove("order");
            order < 0 ? (void)std::raise(-order) : _exit(order);
        }
    });
    std::puts("stopped in good order");
    return status;
}
`;
const saying = (word) => `inline const char* word() { return "${word}"; }\n`;
const paint = (colour) => run(project, "convert", "-size", "64x64", `xc:${colour}`, "-strip", "PNG24:assets/paint.png");
const order = (status) => write(outside, { order: `${status}\n` });
const pidOf = async (command, word) => Number((await command.next(new RegExp(`${word} is (\\d+)\n`)))[1]);

async function play(t, word, options = {}, flags = ["--headless"]) {
    write(project, { "main.cpp": probe, "word.hpp": saying(word) });
    const command = start(t, outside, ["run", project, "--port", "0", "--", ...flags], options);
    return Object.assign(command, { game: await pidOf(command, word) });
}

test("it builds in a folder of any name, and plays in the user's working directory", async (t) => {
    const flags = ["--headless", "--frames", "10", "--screenshot", "x.png"];
    const { status, stdout, stderr } = await finish(t, outside, ["run", project, "--", ...flags]);
    assert.match(
        stderr,
        /^limner: building .*\n {2}configuring\n( {2}\[[1-3]\/4\] (.*headers.*|the game's id|main.cpp)\n){3}.*linking game\n$/,
    );
    assert.deepEqual([status, stdout], [0, ""]);
    assert.equal(await run(outside, "identify", "-format", "%wx%h", "x.png"), "800x450");
});

test("with no screen it says so and saves a picture, and what has not changed is not built again", async (t) => {
    const { status, stderr } = await finish(t, project, ["run"]);
    assert.match(stderr, /^limner: building .*\nlimner: there is no screen.*\n.*build\/screenshot.png\n$/);
    assert.deepEqual([status, fs.existsSync(path.join(project, "build/screenshot.png"))], [0, true]);
    assert.equal((await finish(t, project, ["run", "--", "--frames", "none"])).status, 2);
});

test("in a window, a picture reloads in place and code restarts it, unless it does not build", async (t) => {
    const screen = start(
        t,
        outside,
        ["-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-noreset"],
        { program: "Xvfb" },
    );
    const DISPLAY = `:${(await screen.next(/^(\d+)\n/))[1]}`;
    const shows = (colour) =>
        until(`the window is ${colour}`, async () => {
            const grab = [
                "-display",
                DISPLAY,
                "-silent",
                "-window",
                "root",
                "-crop",
                "1x1+160+120",
                "-depth",
                "8",
                "txt:-",
            ];
            return (await run(outside, "import", ...grab)).includes(colour);
        });
    await paint("#FF8000");
    const command = await play(t, "first", { env: { DISPLAY } }, []);
    await shows("#FF8000");
    await paint("#0080FF");
    await shows("#0080FF");

    write(project, { "word.hpp": "\nnonsense" });
    await command.next(/word.hpp:2:1: error/);
    await command.next(/does not build.*goes on as it was/);
    assert.ok(command.stderr.includes(`${project}/word.hpp:2`));
    assert.doesNotMatch(command.stderr, /FAILED|ninja|restarting/);

    // A link that fails has removed the program, and the game may still ask to start again.
    write(project, { "word.hpp": "const char* word();" });
    await command.next(/does not build/);
    assert.ok(isAlive(command.game));
    order(75);
    const again = await pidOf(command, "first");

    write(project, { "src/new file.cpp": 'const char* word() { return "second"; }' });
    await pidOf(command, "second");
    assert.ok(!isAlive(again));
    await paint("#80FF00");
    await shows("#80FF00");

    // An editor's swap of files, with one that is older than the last build.
    write(outside, { old: saying("third") });
    fs.utimesSync(path.join(outside, "old"), 1000, 1000);
    fs.rmSync(path.join(project, "src"), { recursive: true });
    fs.renameSync(path.join(outside, "old"), path.join(project, "word.hpp"));
    await pidOf(command, "third");
    order(3);
    assert.equal(await command.ended, 3);
    await screen.stop();
});

/** Has the compiler wait, once it has read word.hpp, until the result is called. */
async function holdBuild(word) {
    const gate = path.join(project, "gate");
    await run(project, "mkfifo", "gate");
    write(project, { "word.hpp": `${saying(word)}#include "gate"\n` });
    const opened = () => fs.promises.open(gate, fs.constants.O_WRONLY | fs.constants.O_NONBLOCK).catch(() => false);
    const file = await until("the compiler is at the gate", opened);
    return async () => {
        await file.close();
        fs.rmSync(gate);
    };
}

test("a save during a build is built next, and a game that ends during one ends it", async (t) => {
    const command = await play(t, "first", {}, ["--headless", "--record", "bug.replay"]);
    let release = await holdBuild("missed");
    write(project, { "word.hpp": saying("latest") });
    await release();
    const latest = await pidOf(command, "latest");
    await command.next(/the recording ends here, and is kept/);
    assert.match(fs.readFileSync(`/proc/${latest}/cmdline`, "utf8"), /game\0--headless\0$/);
    assert.match(fs.readFileSync(path.join(outside, "bug.replay"), "latin1"), /^LIMNPLAY/);

    release = await holdBuild("never");
    const all = descendants(command.pid);
    order(-11);
    assert.equal(await command.ended, 139);
    assert.match(command.stderr, /the game was killed by SIGSEGV/);
    await until("the compiler has gone", () => !all.some(isAlive));
    await release();
});

test("a signal stops the game in good order, and nothing outlives the command", async (t) => {
    let command = await play(t, "first");
    const again = async () => {
        const next = start(t, outside, ["run", project, "--", "--headless"]);
        return Object.assign(next, { game: await pidOf(next, "first") });
    };
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
        assert.equal(await command.stop(signal), 0, signal);
        assert.match(command.stdout, /stopped in good order/);
        command = await again();
    }
    await command.stop("SIGKILL");
    await until("the game has gone", () => !isAlive(command.game));

    // On a terminal the game hears Ctrl-C for itself, and a second would kill it.
    const env = { LIMNER: limner, SHELL: "/bin/sh" };
    const line = ["-qec", 'exec "$LIMNER" run -- --headless', "/dev/null"];
    const terminal = start(t, project, line, { env, program: "script" });
    await terminal.next(/first is/);
    terminal.stdin.write("\x03");
    assert.equal(await terminal.ended, 0);
    assert.match(terminal.stdout, /stopped in good order/);
});

test("a game that always asks to start again is not started without end, and a first build may fail", async (t) => {
    write(project, { "main.cpp": "int main() { return 75; }" });
    assert.equal((await finish(t, project, ["run"])).status, 75);
    write(project, { "main.cpp": "int main() { oops }" });
    const { status, stderr } = await finish(t, project, ["run"]);
    assert.match(stderr, /main.cpp:1:14: error[^]*does not build/);
    assert.equal(status, 1);
});

test("once it and Limner have moved, and it has a server, it starts that too, and a second player can join", async (t) => {
    fs.renameSync(project, (project = path.join(outside, "moved")));
    const server = (word) => `#include <limner/net/server.hpp>
        #include <cstdio>
        struct Hall : limner::net::Room {
            void join(limner::net::Player& player) override {
                std::printf("${word} %s\\n", player.name.c_str()), std::fflush(stdout);
            }
        };
        int main(int argc, char** argv) {
            limner::net::Server server({.host = "0.0.0.0"}, argc, argv);
            server.host<Hall>("hall");
            return server.run();
        }`;
    write(project, {
        "server/main.cpp": server("welcome"),
        "main.cpp": `int main(int argc, char** argv) {
            limner::Display display({.headless = true}, argc, argv);
            limner::net::Client client(display, {.game = "hall"});
            return display.run([&](double) { client.update(); });
        }`,
    });
    const env = { LIMNER_JWT_KEY: "a key that is meant for the server on the internet" };
    fs.cpSync(prefix, path.join(outside, "Zoë's [prefix]"), { recursive: true });
    const program = path.join(outside, "Zoë's [prefix]/bin/limner");
    const host = start(t, outside, ["run", "moved", "--port", "0", "--", "--headless", "--name", "Ann"], {
        env,
        program,
    });
    const [, url, port] = await host.next(/For a second player.*limner run .* -- --server (ws:\/\/127.0.0.1:(\d+))\n/);
    await host.next(/welcome Ann/);
    const listening = `0100007F:${Number(port).toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
    assert.ok(fs.readFileSync("/proc/net/tcp", "utf8").includes(listening));

    const guest = start(t, project, ["run", "--", "--server", url, "--headless", "--name", "Bo"], { program });
    await host.next(/welcome Bo/);
    assert.equal(descendants(guest.pid).length, 1);
    assert.equal(await guest.stop(), 0);

    // As when /tmp is cleaned. The link is to this test's own copy of Limner.
    const links = fs.readdirSync(`/tmp/limner-${process.getuid()}`, { withFileTypes: true });
    const buildFile = fs.readFileSync(path.join(project, "build/limner-play/build.ninja"), "utf8");
    const link = links.find(({ name }) => buildFile.includes(`/${name}/include`));
    fs.unlinkSync(`/tmp/limner-${process.getuid()}/${link.name}`);

    write(project, { "server/main.cpp": server("greetings") });
    await host.next(/greetings Ann/);
    assert.equal((await fetch(`${url.replace("ws", "http")}/main.cpp`)).status, 404);
    const all = descendants(host.pid);
    assert.equal(await host.stop("SIGINT"), 0);
    assert.deepEqual([all.length, all.filter(isAlive)], [2, []]);
});
