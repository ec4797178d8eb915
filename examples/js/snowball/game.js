// Snowball: wear the crown for ten seconds. A snowball knocks it off. Open the page twice to play: the room is the
// stock server's relay, so there is no server code.
const { Actions, Component, Display, Group, ParticleSystem, SoundManager, move, net, trig, ui } = Limner;

const [WIDTH, HEIGHT, GOAL] = [800, 500, 10];
const [PENGUIN, BALL] = [0, 1]; // the kinds of shared things
const INK = "#1d2b4a";

const display = new Display({ width: WIDTH, height: HEIGHT, id: "snowball" });
const { canvas, random } = display;
display.rgradient("#b4dcf5", "#78b0dc");
const flakes = new ParticleSystem(display);
const sounds = new SoundManager();
for (const name of ["swing", "poof", "gem"]) sounds.load(name, `${name}.wav`);

const input = new Actions(display);
input.bindMovement();
input.bind("throw", ["space", "mouse.left", "pad.a", "pad.rightTrigger"]);
new ui.TouchControls(display, input, ["throw"]);
new ui.PauseMenu(display, sounds, input); // online, the game goes on beneath it

const colorOf = (id) => `hsl(${id * 137.5} 70% 36%)`;
const write = (text, x, y, size, align = "center", color = INK) =>
    canvas.drawText(text, x, y, color, { font: `bold ${size}px sans-serif`, align });

class Penguin extends Component {
    /** Null until this game has connected. */
    get owner() {
        return this === hero ? client.me : client.player(net.shared(this).owner);
    }

    update(canvas) {
        const [{ x, y }, look] = [this.center, trig.direction(this.angle)];
        const oval = (color, right, down, across, high = across) => {
            canvas.save();
            canvas.translate(x + right, y + down);
            canvas.scale(1, high / across);
            canvas.fillCircle(0, 0, across, color);
            canvas.restore();
        };
        oval(`${INK}30`, 0, 21, 22, 7);
        oval(colorOf(this.owner?.id ?? 0), 0, 0, 20, 23);
        oval("white", 4 * look.x, 9, 12);
        for (const side of [-6, 6]) oval("white", side + 6 * look.x, 3 * look.y - 10, 2.5);
        oval("#ff9d1c", 10 * look.x, 4 * look.y - 3, 6, 3.5);
        canvas.drawText(this.owner?.name ?? "", x, y + 30, INK, { font: "bold 18px sans-serif", align: "center" });
    }
}

// Below the first crown, so that nobody starts with it.
const anywhere = () => ({ x: random.integer(60, WIDTH - 100), y: random.integer(180, HEIGHT - 80) });
const penguins = new Group(display);
const balls = new Group(display, { life: 45 });
const hero = penguins.spawn(Penguin, 40, 40, INK);
hero.setCenter(anywhere());
const crown = display.spawn(36, 26, "#ffc61a");
const outline = [0, 11, -2, 11, 0].map((y, i) => ({ x: 9 * i, y })).concat({ x: 32, y: 24 }, { x: 4, y: 24 });
crown.layer = 1;
crown.onDraw = (_, canvas) => {
    canvas.translate(crown.x, crown.y);
    canvas.fillPolygon(outline, crown.color);
};

// Owned objects: the others see this penguin and its snowballs. Each game decides how they look.
const client = new net.Client(display, { room: "snowball" });
client.share(hero, PENGUIN);
client.trustLooks = false;
client.make = ({ kind }) =>
    kind === PENGUIN ? penguins.spawn(Penguin, 40, 40, INK) : display.spawn(14, 14, "white", 0, 0, "circle");
const nameField = new ui.Panel(display, { anchor: "top" }).textField("Your name", (name) => client.rename(name));
nameField.maxLength = 32;

// Shared values, which outlast a reload: "crown" is who wears it or where it lies, "seconds" has each player's score,
// and "winner" is the last round's. Each is text such as "x=5&y=9". Anybody can set any text, so numbers get a range.
const setValue = (key, fields) => client.set(key, String(new URLSearchParams(fields)));
const textIn = (key, field) => new URLSearchParams(client.value(key)).get(field);
const numberIn = (key, field, least, most, fallback = least) =>
    Math.min(Math.max(parseInt(textIn(key, field)) || fallback, least), most);
const secondsOf = (id) => numberIn("seconds", id, 0, GOAL);
const round = () => numberIn("winner", "round", 0, 9999);
const penguinOf = (id) => [...penguins].find(({ owner, hidden }) => owner && owner.id === id && !hidden);
const king = () => penguinOf(Number(textIn("crown", "wearer")));
const dropCrown = () => setValue("crown", anywhere());

display.every(1000, () => {
    if (king() !== hero || client.status !== "connected") return;
    const seconds = Object.fromEntries(client.players.map(({ id }) => [id, secondsOf(id)]));
    if (++seconds[client.me.id] < GOAL) return setValue("seconds", seconds);
    setValue("seconds", {});
    setValue("winner", { name: client.me.name, round: round() + 1 });
    dropCrown();
});

// Messages: the thrower judges a hit by what it sees, and tells everybody. The engine lets only finite numbers through.
function splat({ type, numbers: [victim, angle = 0] }) {
    const target = type === "hit" && penguinOf(victim);
    if (!target) return;
    flakes.burst(target.center.x, target.center.y, 14, { color: "white", type: "circle", life: 25, randomSpeed: 6 });
    sounds.play("poof");
    if (target === hero) [hero.speedX, hero.speedY] = [14 * trig.cos(angle), 14 * trig.sin(angle)];
}
client.onMessage = splat;

let reload = 0;
function play() {
    const { press } = display;
    const way = press ? { x: press.x - hero.center.x, y: press.y - hero.center.y } : input.direction();
    if (way.x || way.y) hero.angle = trig.atan2(way.y, way.x);
    const push = way.x || way.y ? (king() === hero ? 0.3 : 0.4) : 0;
    hero.speedX = 0.92 * hero.speedX + push * trig.cos(hero.angle);
    hero.speedY = 0.92 * hero.speedY + push * trig.sin(hero.angle);
    move.boundTo(hero, { left: 0, right: WIDTH - 40, top: 40, bottom: HEIGHT - 90 });

    if (--reload < 0 && input.held("throw")) {
        const ball = balls.spawn(14, 14, "white", hero.x + 13, hero.y + 13, "circle");
        ball.angle = hero.angle;
        move.forward(ball, 9);
        client.share(ball, BALL);
        sounds.play("swing");
        reload = 25;
    }
    balls.forEachHit(penguins, (ball, other) => {
        if (other === hero || !other.owner) return;
        const hit = { type: "hit", numbers: [other.owner.id, ball.angle] };
        client.send(hit);
        splat(hit);
        ball.destroy();
        if (other === king()) dropCrown();
    });

    if (!king() && hero.crashWith(crown)) {
        setValue("crown", { wearer: client.me.id });
        sounds.play("gem");
    }
}

function showScores() {
    canvas.layer = 2;
    client.players.forEach(({ id, name }, i) =>
        write(`${secondsOf(id)} / ${GOAL}  ${name}`, 14, 14 + 26 * i, 20, "left", colorOf(id)),
    );
    const winner = textIn("winner", "name")?.slice(0, 32);
    write(winner ? `${winner} won round ${round()}` : "Take the crown!", WIDTH / 2, HEIGHT - 92, 26);
    write(`${input.movementLabel()} to slide, ${input.label("throw")} for a snowball`, WIDTH / 2, HEIGHT - 56, 20);
    const detail = client.status === "connected" ? `${Math.round(client.ping)} ms` : client.problem;
    write(`${client.status}  ${detail}`, WIDTH / 2, HEIGHT - 28, 18);
}

display.run(() => {
    client.update();
    const wearer = king();
    crown.x = wearer ? wearer.x + 2 : numberIn("crown", "x", 0, WIDTH - 40, WIDTH / 2 - 18);
    crown.y = wearer ? wearer.y - 24 : numberIn("crown", "y", 40, HEIGHT - 90, 110); // where a penguin can reach it
    if (client.status === "connected") play();
    showScores();
});
