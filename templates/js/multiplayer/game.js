// A race for coins, against your friends and a bug. This file shows the race, and race.js has its rules.
import { Actions, AnimatedSprite, Display, Image, SoundManager, Sprite, net, ui } from "limner/engine";
import { GOAL, HEIGHT, KIND, Race, WIDTH, walk } from "./race.js";

const display = new Display({ width: WIDTH, height: HEIGHT, id: "@ID@" }); // the id names this game's saves
display.spawn(WIDTH, HEIGHT, new Image("assets/meadow.png")).layer = -1; // beneath what the canvas draws

const sounds = new SoundManager();
sounds.load("coin", "assets/coin.wav");
sounds.load("win", "assets/win.mp3");
sounds.load("lose", "assets/lose.mp3");

const input = new Actions(display);
input.bindMovement(); // the arrows, WASD and a gamepad
new ui.TouchControls(display, input); // a stick, on a touch screen
new ui.PauseMenu(display, sounds, input); // Escape opens it. Online, the race goes on.

const client = new net.Client(display, { game: "race" });
client.steer = walk;
client.onCue = (body, name) => sounds.play(name === "win" && body !== client.body ? "lose" : name);
client.trustLooks = false; // pictures do not travel, so the page makes its own
client.make = ({ kind }) => {
    if (kind === KIND.coin) return display.spawn(new Sprite("assets/coin.png", 24, 24, 4, 8));
    if (kind === KIND.bug) return display.spawn(new Sprite("assets/bug.png", 48, 48, 2, 5));
    const slime = display.spawn(new AnimatedSprite("assets/slimes.png", 42, 30, 0, 0));
    for (let n = 0; n < 6; ++n) slime.addAnimation(`color ${n}`, 2 * n, 2 * n + 1, 14);
    return slime;
};

function write(text, x, y, color, size = 20) {
    display.canvas.drawText(text, x, y, color, { font: `bold ${size}px sans-serif`, align: "center" });
}

let ticksOffline = 0; // a connection that has dropped gets ten seconds to come back
display.run(() => {
    ticksOffline = client.problem && !client.isAlone ? ticksOffline + 1 : 0;
    if (ticksOffline > (client.status === "reconnecting" ? 600 : 0)) client.playAlone(() => new Race());
    client.update({ move: input.direction() });

    for (const { name, score, body } of client.players) {
        if (body) write(`${name}: ${score}`, body.center.x, body.y - 22, body === client.body ? "yellow" : "white");
        if (score === GOAL) write(`${name} wins!`, 400, 190, "gold", 44);
    }
    write(`${input.movementLabel()} to move. The first to ${GOAL} coins wins.`, 400, 16, "white", 24);
    if (client.isAlone) write("Offline, so you race the bug alone", 400, 410, "orange");
    else write(client.status === "connected" ? "Online" : "Connecting...", 400, 410, "white");
});
