// A race for coins, against your friends and a bug. There is no server code: each player's game shares its own slime
// through the server's relay, and whoever takes the coin tells the others.
const { Actions, AnimatedSprite, Display, Image, SoundManager, Sprite, Tctxt, move, net, ui } = Limner;

const [WIDTH, HEIGHT] = [800, 450];
const GOAL = 10; // coins
const SPEED = 4; // pixels a tick, of which a second has 60
const BUG_PACE = 0.6; // as a share of that

const display = new Display({ width: WIDTH, height: HEIGHT, id: "@ID@" }); // the id names this game's saves
const { canvas, random } = display;

/** Its sheet has six colours, of two frames each. */
function spawnSlime() {
    const slime = display.spawn(new AnimatedSprite("assets/slimes.png", 42, 30, 100, random.range(90, 250)));
    for (let n = 0; n < 6; ++n) slime.addAnimation(`color ${n}`, 2 * n, 2 * n + 1, 14);
    return slime;
}

display.spawn(WIDTH, HEIGHT, new Image("assets/meadow.png")).layer = -1; // beneath what the canvas draws
const coin = display.spawn(new Sprite("assets/coin.png", 24, 24, 4, 8));
const bug = display.spawn(new Sprite("assets/bug.png", 48, 48, 2, 5));
const hero = spawnSlime();
const hint = new Tctxt("", { font: "bold 24px sans-serif", color: "white", x: 16, y: 16 });
const statusLine = new Tctxt("", { font: "bold 20px sans-serif", x: 400, y: 394, align: "center", wrapWidth: 460 });
const banner = new Tctxt("", { font: "bold 44px sans-serif", color: "gold", x: 400, y: 190, align: "center" });
for (const words of [hint, statusLine, banner]) display.spawn(words).layer = 1;
statusLine.background = "#000a";
statusLine.paddingX = statusLine.paddingY = 12;

const sounds = new SoundManager();
sounds.load("coin", "assets/coin.wav");
sounds.load("win", "assets/win.mp3");
sounds.load("lose", "assets/lose.mp3");

const input = new Actions(display);
input.bindMovement(); // the arrows, WASD and a gamepad
new ui.TouchControls(display, input); // a stick, on a touch screen
new ui.PauseMenu(display, sounds, input); // Escape opens it. Online, the race goes on.

let coinsHeard = 0;
let rest = 0; // ticks since a win

const client = new net.Client(display, { room: "@ID@" });
client.share(hero); // the others now see it move
client.make = spawnSlime; // pictures do not travel, so each game has its own
client.trustLooks = false; // and another player cannot resize or recolour it

// The coin's place, the bug's and all the scores are one value of the room, such as "x=5&y=9&score1=3". Of two players
// who set it at once the later stands, so only one gets the point. It outlasts a reload. Offline, it is kept here.
const NEW_RACE = "x=388&y=213&bugX=740&bugY=380";
let offlineRace = NEW_RACE;
const isOnline = () => client.status === "connected";
const getRace = () => new URLSearchParams(isOnline() ? client.value("race") || NEW_RACE : offlineRace);
const setRace = (text) => (isOnline() ? client.set("race", text) : (offlineRace = text));

// Anybody can set the value to any text, so each of its numbers is kept between 0 and `most`.
const numberIn = (race, name, most) => Math.min(Math.max(Number(race.get(name)) || 0, 0), most);
const scoreIn = (race, id) => numberIn(race, `score${id}`, GOAL);

function takeCoin(race, taker) {
    const [x, y] = [random.integer(20, WIDTH - 44), random.integer(60, HEIGHT - 60)];
    const ids = ["Bug", 0, ...client.players.map(({ id }) => id)]; // 0 is you, until you have connected
    const scores = ids.map((id) => `score${id}=${scoreIn(race, id) + (id === taker ? 1 : 0)}`);
    setRace(`x=${x}&y=${y}&bugX=${bug.x}&bugY=${bug.y}&${scores.join("&")}`);
}

function walk(body, { x, y }, speed) {
    const length = Math.max(Math.hypot(x, y), 1);
    body.speedX = (speed * x) / length;
    body.speedY = (speed * y) / length;
    move.bound(body);
}

/** Colours each player's slime, writes its name and score over it, and tells of coins and wins. */
function show(players, winner) {
    let coins = 0;
    for (const { id, name, body, score } of players) {
        coins += score;
        if (body !== bug) body.playAnimation(`color ${id % 6}`);
        const style = { font: "bold 20px sans-serif", align: "center" };
        canvas.drawText(`${name}: ${score}`, body.center.x, body.y - 22, body === hero ? "yellow" : "white", style);
    }
    const won = winner?.body === hero;
    if (coins > coinsHeard) sounds.play(!winner ? "coin" : won ? "win" : "lose");
    coinsHeard = coins;
    banner.setText(!winner ? "" : won ? "You win!" : `${winner.name} wins!`);

    hint.setText(`${input.movementLabel()} to move. The first to ${GOAL} coins wins.`);
    statusLine.color = isOnline() ? "white" : "orange";
    if (isOnline()) statusLine.setText(`Online, ${client.players.filter((player) => player.connected).length} playing`);
    else statusLine.setText(client.problem ? `Offline, so you race the bug alone: ${client.problem}` : "Connecting...");
}

display.run(() => {
    client.update();
    const race = getRace();
    const racer = (id, name, body) => ({ id, name, body, score: scoreIn(race, id) });
    const [me, rival] = [racer(client.me?.id ?? 0, "You", hero), racer("Bug", "Bug", bug)];
    const players = [me, rival];
    for (const slime of client.seen) {
        const owner = client.player(net.shared(slime).owner);
        slime.alpha = owner && isOnline() ? 1 : 0; // it stays, in case the server comes back
        if (owner && isOnline()) players.push(racer(owner.id, owner.name, slime));
    }
    const winner = players.find((player) => player.score >= GOAL);

    const [x, y] = [numberIn(race, "x", WIDTH - coin.width), numberIn(race, "y", HEIGHT - coin.height)];
    if (coin.x !== x || coin.y !== y) {
        move.teleport(coin, x, y);
        // From there, each game flies it alike.
        move.teleport(bug, numberIn(race, "bugX", WIDTH), numberIn(race, "bugY", HEIGHT));
    }
    coin.hidden = !!winner;
    walk(hero, input.direction(), SPEED);
    walk(bug, { x: x - 12 - bug.x, y: y - 12 - bug.y }, winner ? 0 : SPEED * BUG_PACE);

    const taker = [me, rival].find((player) => player.body.crashWith(coin));
    if (taker && !winner) takeCoin(race, taker.id);
    rest = winner ? rest + 1 : 0;
    if (rest > 180) setRace(NEW_RACE);
    show(players, winner);
});
