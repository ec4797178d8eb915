// A race for coins, against your friends and a bug. There is no server code: each player's game shares its own slime
// through the server's relay, and whoever takes the coin tells the others.
const [WIDTH, HEIGHT] = [800, 450];
const GOAL = 10; // coins
const SPEED = 4; // pixels a tick, of which a second has 60
const BUG_PACE = 0.6; // as a share of that
const KEY = { left: 37, up: 38, right: 39, down: 40 };

Limner.id = "@ID@"; // names this game's saves
const display = new Display();
display.perform(); // 60 ticks a second
display.start(WIDTH, HEIGHT);

function newSlime() {
    const slime = new Sprite("assets/slimes.png", 42, 30, 12, 14, 100, 90 + Math.random() * 275);
    slime.stop(); // show() picks its frames
    return slime;
}

const meadow = new Component(WIDTH, HEIGHT, "assets/meadow.png", 0, 0, "image");
const coin = new Sprite("assets/coin.png", 24, 24, 4, 8);
const bug = new Sprite("assets/bug.png", 48, 48, 2, 5);
const hero = newSlime();
const hint = new Tctxt("bold 20px", "sans-serif", "white", 16, 16);
const statusLine = new Tctxt("bold 15px", "sans-serif", "white", 400, 424, "center");
const banner = new Tctxt("bold 44px", "sans-serif", "gold", 400, 190, "center");
for (const thing of [meadow, coin, bug, hero, hint, statusLine, banner]) display.add(thing);
meadow.limner.layer = -1;
hint.limner.layer = statusLine.limner.layer = banner.limner.layer = 1;
hint.setText(`Arrows move. The first to ${GOAL} coins wins.`);
statusLine.background = "#000a";
statusLine.paddingX = statusLine.paddingY = 12;

const chime = new Sound("assets/coin.wav");
const fanfare = new Sound("assets/win.ogg");
const lose = new Sound("assets/lose.ogg");
let coinsHeard = 0;
let rest = 0; // ticks since a win

const room = Limner.join({ room: "@ID@" });
room.share(hero, "slime"); // the others now see it move
room.make = ({ kind }) => (kind === "slime" ? newSlime() : null); // pictures do not travel, so each game has its own
room.trustLooks = false; // and another player cannot resize or recolour it

// The coin's place, the bug's and all the scores are one value of the room. Of two players who set it at once the later
// stands, so only one of them gets the point. It outlasts a reload. While no server answers, it is kept here.
const NEW_RACE = { x: 388, y: 213, bugX: 740, bugY: 380, scores: {} };
let offlineRace = NEW_RACE;
const isOnline = () => room.status === "connected";
const setRace = (race) => (isOnline() ? room.set("race", race) : (offlineRace = race));

// Anybody can set a value to anything. room.get() gives it the types of NEW_RACE, and within() keeps a number in range.
const within = (number, most) => (Number.isFinite(number) ? Math.min(Math.max(number, 0), most) : 0);
function getRace() {
    const race = isOnline() ? room.get("race", NEW_RACE) : offlineRace;
    const ids = ["bug", 0, ...room.players.map((player) => player.id)]; // 0 is you, until you have connected
    return {
        x: within(race.x, WIDTH - coin.width),
        y: within(race.y, HEIGHT - coin.height),
        bugX: within(race.bugX, WIDTH - bug.width),
        bugY: within(race.bugY, HEIGHT - bug.height),
        scores: Object.fromEntries(ids.map((id) => [id, within(race.scores[id], GOAL)])),
    };
}

function walk(body, x, y, speed) {
    const length = Math.hypot(x, y) || 1;
    body.speedX = (speed * x) / length;
    body.speedY = (speed * y) / length;
    move.bound(body);
}

function takeCoin(player) {
    const { scores } = getRace();
    setRace({
        x: 20 + Math.random() * (WIDTH - 64),
        y: 60 + Math.random() * (HEIGHT - 120),
        bugX: bug.x,
        bugY: bug.y,
        scores: { ...scores, [player.id]: player.score + 1 },
    });
}

/** Colours each player's slime, writes its name and score over it, and tells of coins and wins. */
function show(players, winner) {
    let coins = 0;
    for (const { id, name, body, score } of players) {
        coins += score;
        if (body !== bug) body.currentFrame = 2 * (id % 6) + (display.frameNo % 28 < 14 ? 0 : 1); // a row for each
        display.context.font = "bold 15px sans-serif";
        display.context.textAlign = "center";
        display.context.fillStyle = body === hero ? "yellow" : "white";
        display.context.fillText(`${name}: ${score}`, body.x + body.width / 2, body.y - 6);
    }
    const won = winner?.body === hero;
    if (coins > coinsHeard) (!winner ? chime : won ? fanfare : lose).play();
    coinsHeard = coins;
    banner.setText(!winner ? "" : won ? "You win!" : `${winner.name} wins!`);

    statusLine.color = isOnline() ? "white" : "orange";
    if (isOnline()) statusLine.setText(`Online, ${room.players.filter((player) => player.connected).length} playing`);
    else statusLine.setText(room.problem ? `Offline, so you race the bug alone: ${room.problem}` : "Connecting...");
}

function update() {
    const race = getRace();
    const racer = ({ id, name }, body) => ({ id, name, body, score: race.scores[id] ?? 0 });
    const me = racer({ id: room.me?.id ?? 0, name: "You" }, hero);
    const rival = racer({ id: "bug", name: "Bug" }, bug);
    const others = room.seen("slime").map((slime) => racer(room.shared(slime).owner, slime));
    for (const { body } of others) body.limner.alpha = isOnline() ? 1 : 0; // they stay, in case the server comes back
    const players = isOnline() ? [me, rival, ...others] : [me, rival];
    const winner = players.find((player) => player.score >= GOAL);

    const held = (key) => (display.keys[key] ? 1 : 0);
    walk(hero, held(KEY.right) - held(KEY.left), held(KEY.down) - held(KEY.up), SPEED);
    if (coin.x !== race.x || coin.y !== race.y) {
        move.teleport(coin, race.x, race.y);
        move.teleport(bug, race.bugX, race.bugY); // from there, each game flies it alike
    }
    walk(bug, race.x - 12 - bug.x, race.y - 12 - bug.y, winner ? 0 : SPEED * BUG_PACE);
    coin.limner.hidden = !!winner;

    const taker = [me, rival].find((player) => player.body.crashWith(coin));
    if (taker && !winner) takeCoin(taker);
    rest = winner ? rest + 1 : 0;
    if (rest > 180) setRace(NEW_RACE);
    show(players, winner);
}
