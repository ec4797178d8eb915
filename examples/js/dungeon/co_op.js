// The co-op scene. It sends the player's controls, and gives looks and sounds to what the rules in siege.js share.
import { Actor, icons } from "./art.js";
import { burst, FIRE, MAGIC } from "./effects.js";
import { REMAINS } from "./enemies.js";
import { showSwing } from "./hero.js";
import { HEIGHT, WIDTH } from "./layout.js";
import { touchControls } from "./level.js";
import { pauseMenu } from "./menus.js";
import { buildRoom } from "./rooms.js";
import { display, enemies, input, LAYER } from "./setup.js";
import { BUTTON, HALL, KINDS, MAX_HEALTH, Siege, steerHero } from "./siege.js";
import { sounds } from "./sounds.js";
import { angleTo, distance, SWING } from "./tactics.js";

const { net, trig, ui } = Limner;
const TORCHES = ["#ffc98a", "#8ad0ff", "#a8ff9a", "#ff9ad8"];

export let client;
let hearts, banner, board, facing;

function make({ kind, owner }) {
    const name = KINDS[kind];
    if (name === "swing") return display.spawn(2 * SWING.radius, 2 * SWING.radius, "transparent"); // its cue shows it
    const actor = display.spawn(new Actor(name, { x: 0, y: 0 }));
    if (name === "hero")
        Object.assign(display.addLight(actor, 115, TORCHES[owner % 4]), { flicker: 0.15, softness: 4 });
    if (name === "bolt") actor.layer = LAYER.glow;
    if (name === "bolt" || name === "cultist") display.addLight(actor, 30, "#c070ff").shadows = false;
    if (name in REMAINS) enemies.add(actor);
    return actor;
}

function onCue(actor, name) {
    if (name === "swing") return showSwing(actor, net.shared(actor).fields.aim);
    sounds.play(name, { at: actor.center });
    if (name === "dash" || name === "hit") burst(actor.center, 8, FIRE);
    if (name !== "dash") actor.flash(name === "hit" ? "white" : "#ff4d5e", name === "hit" ? 100 : 400);
    if (name === "hurt" && actor === client.body) display.camera.shakeFor(300, 4);
}

function onVanish({ kind, center }) {
    if (!(kind in REMAINS)) return;
    burst(center, 26, REMAINS[kind], 6);
    sounds.play("slay", { at: center });
}

function connect(name) {
    display.save.set("name", name);
    // The guest key makes this the same player on the leaderboard next time.
    client = new net.Client(display, { game: "siege", name, match: {}, token: display.save.text("guest") });
    Object.assign(client, { steer: steerHero, make, onCue, onVanish, trustLooks: false });
    client.onAppear = (actor) => actor.kind in REMAINS && burst(actor.center, 20, MAGIC);
    client.onStatus = () => !client.isAlone && client.guestKey && display.save.set("guest", client.guestKey);
    pauseMenu.disabled = touchControls.hidden = false;
    sounds.crossFade("music_king", 1500);
}

async function showLeaderboard() {
    const panel = (board = new ui.Panel(display, { anchor: "center", width: 420, framed: true }));
    panel.title("The hall has fallen").align = "center";
    const { scores, own } = await client.readRanking("slain", { count: 5 }).catch(() => ({ scores: [] }));
    if (board !== panel) return;
    for (const { rank, name, score, isOwn } of own && !scores.some((each) => each.isOwn) ? [...scores, own] : scores)
        panel.label(`${rank}.  ${name}  ${score}`).color = isOwn ? "#ffd257" : "#f4efdc";
}

function enter() {
    buildRoom(HALL);
    display.camera.keepWithin({ x: -32, y: -8, width: WIDTH + 64, height: HEIGHT + 24 });
    Object.assign(display.camera, { x: 16, y: 30, followOffset: { x: 5, y: -8 } });
    facing = -trig.pi / 2;
    const belt = Object.assign(new ui.Panel(display, { anchor: "topLeft", horizontal: true }), { gap: 0 });
    hearts = Array.from({ length: MAX_HEALTH }, () => belt.icon(icons.heart, 36, 36));
    banner = new ui.Panel(display, { anchor: "bottom" }).label("");

    const menu = new ui.Menu(display, { title: "Hold the hall", width: 420 });
    menu.button("Join", () => (menu.close(), connect(field.text)));
    const field = Object.assign(menu.textField("Your name"), { text: display.save.text("name") });
    menu.button("Back", () => display.scenes.go("title", { transition: "fade" }));
}

function controls() {
    const move = input.direction();
    if (move.x || move.y) facing = trig.atan2(move.y, move.x);
    // A thumb on glass cannot aim well, so the swing turns to an enemy that is close.
    const near = client.body && enemies.nearest(client.body.center);
    const aim = near && distance(client.body, near) < SWING.aimWithin ? angleTo(client.body, near) : facing;
    const isDown = (action) => (input.held(action) || input.pressed(action) ? BUTTON[action] : 0);
    return { move, aim, buttons: isDown("attack") | isDown("dash") };
}

function update() {
    if (!client) return;
    if (client.problem && client.status !== "reconnecting" && !client.isAlone) client.playAlone(() => new Siege());
    client.update(controls());

    for (const { body } of client.players) {
        if (!body) continue;
        const { pose, health, shield } = net.shared(body).fields;
        body.playAnimation(health > 0 ? pose : "idle");
        body.alpha = health === 0 || shield % 10 >= 5 ? 0.4 : 1;
        if (body !== client.body) continue;
        hearts.forEach((heart, i) => (heart.image = i < health ? icons.heart : icons.emptyHeart));
        display.camera.follow(body, true);
    }
    const tally = client.players.map(({ name, score }) => `${name} ${score}`).join("   ");
    const place = client.isAlone ? "Offline" : client.status === "connected" ? "Online" : "Connecting...";
    banner.text = `${place}   Wave ${client.value("wave") || 1}   ${tally}`;
    if (client.value("over") && !board) showLeaderboard();
    if (!client.value("over") && board) board = void board.destroy();
}

function leave() {
    client?.leave();
    client = board = undefined;
    pauseMenu.close();
    pauseMenu.disabled = touchControls.hidden = true;
}

export const coOp = { enter, update, leave };
