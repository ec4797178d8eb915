// Rooms in JavaScript and TypeScript, in limner-server's Node workers and in a page.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { assertQuiet, launch } from "./support/browser.js";
import { until } from "./support/command.js";
import { hostRooms, inRealTime, makeProject, openPage } from "./support/rooms.js";
import { stockServer } from "./support/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const yardRules = `const { net, Sprite } = Limner;
export function walk(body, { move, aim, pressed }) {
    [body.speedX, body.speedY] = [4 * move.x, 4 * move.y];
    if (!(pressed & 1)) return;
    net.launch(body, { kind: 2, speed: { x: 20 * Math.cos(aim), y: 20 * Math.sin(aim) }, life: 30 });
    net.cue(body, "bang");
}
export class Yard extends net.Room {
    constructor() {
        super({ records: true, spectators: 2 });
        this.share(Object.assign(this.spawn(20, 4000, "gray", -300, -2000), { solid: "block" }), 3);
        this.target = this.spawn(30, 30, "red", 250, 0);
        this.share(this.target, 1);
        this.accept("buy", { count: { type: "integer", min: 1, max: 9 } });
    }
    join(player) {
        player.body = Object.assign(this.spawn(new Sprite("hero.png", 20, 20, 1, 1, 0, 100 * player.id)), { collide: "slide" });
        player.team = player.id === 3 ? 2 : 1;
        const record = net.shared(player.body);
        [record.fields.health, record.teamFields.plan, record.ownerFields.card] = [9, "north", "ace of " + player.id];
    }
    steer(player, body, controls) { walk(body, controls); }
    update() { this.target.y = 100 + 80 * Limner.trig.sin(this.frameNo / 25); }
    hit(player, shot, target) { if (target === this.target) ++player.score; }
    receive(from, { fields }) { this.send(from, { type: "bought", fields: { count: fields.count, luck: this.random.integer(0, 1e9) } }); }
}`;
const yard = { "rules.js": yardRules, "server/yard.js": 'export { Yard as default } from "../rules.js";' };

async function play(t, files, flags) {
    const project = makeProject(t, files);
    const server = await hostRooms(t, project, flags);
    return { project, server, page: await openPage(t, browser, server) };
}

test(
    "at 150 ms one function steers room and client alike, and what hits on screen counts",
    inRealTime(async (t) => {
        const { page, server } = await play(t, yard, ["--lag", "150"]);
        await page.evaluate(`
        window.a = Object.assign(connect({ game: "yard" }), { steer: rules.walk, hits: 0, bangs: 0, shots: 0 });
        a.onHit = (shot, target) => void (a.hits += Limner.net.shared(target).kind === 1);
        a.onCue = () => void ++a.bangs;`);
        await page.until("a.body && a.world.frameNo > 60");
        const corrections = await page.evaluate(`
        a.read = () => {
            const [tick, target] = [a.world.frameNo, [...a.seen].find((each) => Limner.net.shared(each).kind === 1)];
            const fires = tick % 8 === 0 && a.shots < 30 && ++a.shots;
            const aim = Math.atan2(target.center.y - a.body.center.y, target.center.x - a.body.center.x);
            return { move: { x: Math.sin(tick / 9), y: Math.cos(tick / 14) }, aim, buttons: fires ? 1 : 0 };
        };
        a.traffic.corrections`);
        await page.until("a.shots === 30 && (a.lastTick ??= a.world.frameNo + 90) < a.world.frameNo");
        const seen = await page.evaluate("[a.traffic.corrections, a.bangs, a.me.score, a.hits]");
        assert.deepEqual(seen, [corrections, 30, seen[3], seen[3]]);
        assert.ok(seen[3] > 3, `only ${seen[3]} shots hit`);
        assert.doesNotMatch(server.log(), /error|cannot/);
        assertQuiet(page);
    }),
);

test("a changed client cannot move faster, pass a wall, set a score or read hidden fields", async (t) => {
    const { page } = await play(t, yard);
    for (const name of "abc") await page.until(`(window.${name} ??= connect({ game: "yard" })).body`);
    await page.until("[a, b, c].every((client) => client.players.filter((player) => player.body).length === 3)");
    const fields = (
        client,
    ) => `(({ fields, teamFields, ownerFields }) => [fields, teamFields, ownerFields].map((each) => ({ ...each })))
        (Limner.net.shared(${client}.player(1).body))`;
    assert.deepEqual(await page.evaluate(fields("a")), [{ health: 9 }, { plan: "north" }, { card: "ace of 1" }]);
    assert.deepEqual(await page.evaluate(fields("b")), [{ health: 9 }, { plan: "north" }, {}]);
    assert.deepEqual(await page.evaluate(fields("c")), [{ health: 9 }, {}, {}]);

    await page.evaluate(`
        a.steer = (body) => Object.assign(body, { speedX: -100, collide: false });
        a.read = () => (a.update({ move: { x: -50, y: 0 } }), (a.me.score = 999999), { move: { x: -50, y: 0 } });
        window.startedAt = performance.now();`);
    await page.until("b.player(1).body.x === -280");
    assert.ok((await page.evaluate("performance.now() - startedAt")) > 0.5 * (280 / 4 / 0.06));
    await page.evaluate(`for (const count of [999, "3", 2]) a.send({ type: "buy", fields: { count } })`);
    await page.until("a.messages.length > 0");
    assert.deepEqual(await page.evaluate("a.messages.map(({ fields }) => fields.count)"), [2]);
    assert.deepEqual(await page.evaluate("[b.player(1).body.x, b.player(1).score]"), [-280, 0]);
    assert.match(page.messages.join("\n"), /count/);
});

test("a recorded match replays exactly in a page, and a spectator watches it live", async (t) => {
    const { page, server, project } = await play(t, yard);
    await page.evaluate(`window.a = connect({ game: "yard" });
        void (a.read = () => ({ move: { x: Math.sin(a.world.frameNo / 5), y: 0 }, buttons: a.world.frameNo % 2 }))`);
    await page.until("a.me?.score > 0");
    await page.evaluate(`a.read = () => ({}); a.send({ type: "buy", fields: { count: 1 } }); window.s = void 0`);
    await page.until(`(window.s ??= connect({ game: "yard", spectates: true })).player(1)?.body && a.messages.length`);
    assert.deepEqual(
        await page.evaluate("[s.players.length, s.me, { ...Limner.net.shared(s.player(1).body).ownerFields }]"),
        [1, null, {}],
    );
    await page.until("(a.lastTick ??= a.world.frameNo + 90) < a.world.frameNo");
    const score = await page.evaluate("a.me.score");
    await server.close();

    const [file] = fs.readdirSync(project.recordings);
    const bytes = [...fs.readFileSync(path.join(project.recordings, file))];
    const replay = (room) =>
        page.evaluate(`(async () => {
        let best = 0;
        await Limner.net.replay(new Uint8Array(${JSON.stringify(bytes)}), () => new (${room})(), (room) => (best = Math.max(best, room.player(1)?.score ?? 0)));
        return best;
    })()`);
    assert.equal(await replay("rules.Yard"), score);
    await assert.rejects(replay("class extends rules.Yard { update() {} }"), /tick/);
});

test("the same room plays alone in a page, with storage", async (t) => {
    const { page } = await play(t, yard);
    await page.evaluate(`
        class Bank extends rules.Yard { async join(player) { super.join(player); player.score = await this.storage.add("coins", 7); } }
        window.a = Object.assign(connect({ game: "none such" }), { steer: rules.walk, read: () => ({ move: { x: -1, y: 0 } }) });
        a.playAlone(() => new Bank());`);
    await page.until("a.body?.x === -280 && a.me.score === 7 && a.isAlone");
});

const faulty = `import { net } from "limner/engine";
const hoard: number[][] = [];
export default class extends net.Room {
    receive(from: net.RoomPlayer, { type }: net.Message): void {
        if (type === "throw") throw Error("oh dear");
        if (type === "loop") for (;;);
        if (type === "eat") for (;;) hoard.push(Array(1e6).fill(0.5));
    }
}`;

for (const [type, line, cause] of [
    ["throw", 5, "oh dear"],
    ["loop", 6, "has not returned"],
    ["eat", 7, "over 200 MB"],
]) {
    test(
        `a room told to ${type} is ended with its line in the log, and only its own players are matched again`,
        inRealTime(async (t) => {
            const { page, server } = await play(t, { "server/odd.ts": faulty }, [
                "--threads",
                "2",
                "--room-memory",
                "200",
            ]);
            await page.evaluate(
                `void (window.all = Array.from({ length: 16 }, (_, n) => connect({ game: "odd", match: { mode: "" + n } })))`,
            );
            await page.until("all.every((client) => client.status === 'connected')");
            const room = await page.evaluate(`
            for (const client of all) client.onStatus = () => void (client.wasCutOff = true);
            all[0].send({ type: "${type}" });
            all[0].room`);
            await until("it is logged", () => server.log().includes("room_failed"));
            assert.match(server.log(), new RegExp(`${cause}.*odd\\.ts:${line}\\b`));
            await page.until(
                `all[0].room !== ${JSON.stringify(room)} && all.every((client) => client.status === "connected")`,
            );
            const spared = await page.evaluate("all.filter((client) => !client.wasCutOff).length");
            assert.ok(type === "throw" ? spared === 15 : spared > 0, `${spared} were spared`);
        }),
    );
}

test("many slow rooms that open at once are not taken for a loop", async (t) => {
    const slow = `export default class extends Limner.net.Room {
        constructor() { super(); for (const end = Date.now() + 100; Date.now() < end; ); }
    }`;
    const { page, server } = await play(t, { "server/slow.js": slow });
    await page.evaluate(
        `void (window.all = Array.from({ length: 25 }, (_, n) => connect({ game: "slow", room: "" + n })))`,
    );
    await page.until("all.every((client) => client.me)");
    assert.doesNotMatch(server.log(), /worker_ended/);
});

test("a room may use an npm package, JSON and a map, and a reloaded page resumes its seat", async (t) => {
    const { page } = await play(t, {
        "node_modules/greeter/package.json": '{ "name": "greeter", "main": "main.js" }',
        "node_modules/greeter/main.js": 'exports.greet = (name) => require("node:util").format("hello %s", name);',
        "server/words.json": '\uFEFF{ "whom": "café" }\r\n',
        "server/level.tmx": `<?xml version="1.0"?><map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
            <objectgroup name="o"><object id="1" name="start &amp; end" x="12" y="34"/></objectgroup></map>`,
        "server/helper.js": 'throw Error("a file with no room is not run");',
        "server/maze.js": `import { net } from "limner/engine"; import { greet } from "greeter"; import words from "./words.json";
            export default class extends net.Room {
                map = net.loadMap(this, "server/level.tmx");
                join(player) { this.send(player, { type: greet(words.whom), text: player.identity, numbers: [this.map.object("start & end").y] }); }
            }`,
    });
    const join = async () => {
        await page.until(`window.rules && (window.a ??= connect({ game: "maze" })).messages.length`);
        return page.evaluate(
            "[a.me.id, a.messages[0].type, a.messages[0].numbers[0], a.messages[0].text === a.identity]",
        );
    };
    assert.deepEqual(await join(), [1, "hello café", 34, true]);
    await page.reload();
    assert.deepEqual(await join(), [1, "hello café", 34, true]);
});

test("a server that cannot host its rooms names the cause", async (t) => {
    const refusal = (code, env) =>
        promisify(execFile)(stockServer, ["--port", "0", ...makeProject(t, { "server/a.js": code }).flags], {
            env,
            timeout: 60_000,
        });
    const room = "export default class extends Limner.net.Room {}";
    await assert.rejects(refusal(room, { PATH: "/nowhere" }), { code: 1, stderr: /`node` is not on PATH/ });
    await assert.rejects(refusal("const a = 1;"), { code: 1, stderr: /export default/ });
    await assert.rejects(refusal(`\n\n${room} }`), { code: 1, stderr: /a\.js:3/ });
    await assert.rejects(refusal(`${room}\nnull.x;`), { code: 1, stderr: /a\.js:2/ });
    await assert.rejects(refusal("export default 7;"), { code: 1, stderr: /not a class that extends net.Room/ });
});

const liftRules = `const { net, trig } = Limner;
export function hop(body, { move }) {
    const { fields } = net.shared(body);
    if (fields.stunned > 0) --fields.stunned;
    else body.speedX = 4 * move.x;
}
export class Shaft extends net.Room {
    lift = Object.assign(this.spawn(600, 12, "red", -200, 300), { solid: "block" });
    join(player) {
        player.body = Object.assign(this.spawn(22, 42, "gold", 137, 258), { physics: true, gravity: 0.5, collide: "slide" });
        this.share(this.lift, 2);
    }
    steer(player, body, controls) { hop(body, controls); }
    update() {
        const k = 0.5 - 0.5 * trig.cos((Math.max(this.frameNo - 60, 0) * trig.pi) / 120);
        [this.lift.x, this.lift.y] = [-200 + 240 * k, 300 - 120 * k];
    }
    receive({ body }) {
        Object.assign(body, { speedX: 6, gravitySpeed: -6 });
        net.shared(body).fields.stunned = 20;
    }
}`;

test(
    "at 150 ms a rider stays on a shared lift, and a blow throws it smoothly",
    inRealTime(async (t) => {
        const files = { "rules.js": liftRules, "server/shaft.js": 'export { Shaft as default } from "../rules.js";' };
        const { page } = await play(t, files, ["--lag", "150"]);
        await page.evaluate(`void (window.a = Object.assign(connect({ game: "shaft" }), { steer: rules.hop }))`);
        await page.until("a.body?.onGround");
        await page.evaluate(`window.places = []; window.before = a.traffic.corrections;
        void (a.read = () => {
            const [lift] = [...a.seen].filter((each) => each !== a.body);
            places.push({ x: a.body.x - lift.x, y: a.body.y + 42 - lift.y, liftX: lift.x });
            return {};
        })`);
        await page.until("places.length > 240");
        const spread = (values) => Math.max(...values) - Math.min(...values);
        const [ride, corrections] = await page.evaluate("[places.splice(0), a.traffic.corrections - before]");
        assert.ok(spread(ride.map(({ liftX }) => liftX)) > 150);
        assert.ok(spread(ride.map(({ x }) => x)) < 2 && spread(ride.map(({ y }) => y)) < 2, JSON.stringify(ride));
        assert.equal(corrections, 0);

        await page.evaluate(`a.send({ type: "blow" })`);
        await page.until("places.length > 0 && places.at(-1).x > places[0].x + 40");
        const flight = await page.evaluate("places.map(({ x }) => x)");
        assert.ok(
            flight.every((x, i) => i === 0 || x - flight[i - 1] < 40),
            JSON.stringify(flight),
        );
    }),
);
