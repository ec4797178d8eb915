// Snowball: wear the crown for ten seconds. A snowball knocks it off. Open the page twice to play: the room is the
// stock server's relay, so there is no server code.
const [WIDTH, HEIGHT, GOAL] = [800, 500, 10];
const display = new Display();
display.perform();
display.start(WIDTH, HEIGHT);
display.rgradient("#b4dcf5", "#78b0dc");
const ctx = display.context;
const sounds = { swing: new Sound("swing.wav"), poof: new Sound("poof.wav"), gem: new Sound("gem.wav") };
const flakes = new ParticleSystem(display);

function oval(color, x, y, across, down = across) {
    ctx.fillStyle = color;
    ctx.beginPath();
    ctx.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    ctx.fill();
}
function write(text, x, y, size, textAlign = "center", fillStyle = "#1d2b4a") {
    Object.assign(ctx, { font: `bold ${size}px sans-serif`, textAlign, fillStyle }).fillText(text, x, y);
}

const colorOf = (player) => `hsl(${(player?.id ?? 0) * 137.5} 70% 36%)`;
class Penguin extends Component {
    update() {
        const { owner } = room.shared(this);
        const [x, y, dx, dy] = [this.x + 20, this.y + 20, Math.cos(this.angle), Math.sin(this.angle)];
        oval("#1d2b4a30", x, y + 21, 22, 7);
        oval(colorOf(owner), x, y, 20, 23);
        oval("white", x + 4 * dx, y + 9, 12);
        for (const side of [-6, 6]) oval("white", x + side + 6 * dx, y - 10 + 3 * dy, 2.5);
        oval("#ff9d1c", x + 10 * dx, y - 3 + 4 * dy, 6, 3.5);
        write(owner?.name ?? "", x, y + 42, 13);
    }
}
const anywhere = () => [60 + Math.random() * (WIDTH - 160), 120 + Math.random() * (HEIGHT - 200)];
const hero = new Penguin(40, 40, null, ...anywhere());
const crown = new Component(36, 26);
const balls = new Limner.Group({ life: 45 });
display.add(hero);

// Owned objects: the others see this penguin and its snowballs. Each game decides how they look.
const room = Limner.join({ room: "snowball" });
room.share(hero, "penguin");
room.trustLooks = false;
room.make = ({ kind }) => {
    if (kind === "penguin") return new Penguin(40, 40);
    return kind === "ball" ? new Component(14, 14, "white", 0, 0, "circle") : null;
};
document.getElementById("name").onchange = ({ target }) => (room.rename(target.value), target.blur());

// Shared values, which outlast a reload: "crown" is who wears it or where it lies, "seconds" has each player's score,
// and "winner" is the last round's. Anybody can set them to anything, so each is read with an example of its types.
const within = (number, most) => (Number.isFinite(number) ? Math.min(Math.max(number, 0), most) : 0);
const getCrown = () => room.get("crown", { wearer: 0, x: WIDTH / 2 - 18, y: 80 });
const getWinner = () => room.get("winner", { name: "", round: 0 });
function getSeconds() {
    const seconds = room.get("seconds", {});
    return Object.fromEntries(room.players.map(({ id }) => [id, Math.floor(within(seconds[id], GOAL))]));
}
const penguins = () => [hero, ...room.seen("penguin")];
const penguinOf = (id) => id && penguins().find((each) => room.shared(each).owner?.id === id);
const king = () => penguinOf(getCrown().wearer);
function dropCrown() {
    const [x, y] = anywhere();
    room.set("crown", { x, y });
}
function scoreSecond() {
    const seconds = getSeconds();
    if (++seconds[room.me.id] < GOAL) return room.set("seconds", seconds);
    room.set("seconds", {});
    room.set("winner", { name: room.me.name, round: getWinner().round + 1 });
    dropCrown();
}

// Typed messages: the thrower judges a hit by what it sees, and tells everybody.
function splat({ victim, angle }) {
    const target = penguinOf(victim);
    if (!target) return;
    for (let i = 0; i < 14; ++i) {
        const [speedX, speedY] = [6 * Math.random() - 3, 6 * Math.random() - 3];
        flakes.emit(target.x + 20, target.y + 20, { color: "white", type: "circle", life: 25, speedX, speedY });
    }
    sounds.poof.play();
    if (target === hero) [hero.speedX, hero.speedY] = [14 * Math.cos(angle), 14 * Math.sin(angle)];
}
room.on("hit", splat, { victim: 0, angle: 0 });

let reload = 0;
function play() {
    const held = (...codes) => codes.some((code) => display.keys[code]);
    const touched = display.x !== false;
    const dx = touched ? display.x - hero.x - 20 : held(39, 68) - held(37, 65);
    const dy = touched ? display.y - hero.y - 20 : held(40, 83) - held(38, 87);
    if (dx || dy) hero.angle = Math.atan2(dy, dx);
    const push = dx || dy ? (king() === hero ? 0.3 : 0.4) : 0;
    hero.speedX = 0.92 * hero.speedX + push * Math.cos(hero.angle);
    hero.speedY = 0.92 * hero.speedY + push * Math.sin(hero.angle);
    move.boundTo(hero, 0, WIDTH - 40, 40, HEIGHT - 90);

    if (--reload < 0 && (touched || held(32) || Limner.pressed(32))) {
        const ball = balls.spawn(14, 14, "white", hero.x + 13, hero.y + 13, "circle");
        [ball.speedX, ball.speedY] = [9 * Math.cos(hero.angle), 9 * Math.sin(hero.angle)];
        room.share(ball, "ball");
        sounds.swing.play();
        reload = 25;
    }
    for (const other of room.seen("penguin"))
        balls.forEachHit(other, (ball) => {
            const hit = { victim: room.shared(other).owner.id, angle: Math.atan2(ball.speedY, ball.speedX) };
            room.send("hit", hit);
            splat(hit);
            ball.destroy();
            if (other === king()) dropCrown();
        });

    if (!king() && hero.crashWith(crown)) {
        room.set("crown", { wearer: room.me.id });
        sounds.gem.play();
    }
    if (king() === hero && display.frameNo % 60 === 0) scoreSecond();
}

// It is drawn last, over the penguins.
crown.limner.layer = 1;
crown.update = () => {
    ctx.fillStyle = "#ffc61a";
    ctx.fill(new Path2D(`M${crown.x} ${crown.y}l9 11 9-13 9 13 9-11-4 24h-28z`));
    const seconds = getSeconds();
    penguins().forEach((each, i) => {
        const { owner } = room.shared(each);
        write(
            `${seconds[owner?.id] ?? 0} / ${GOAL}  ${owner?.name ?? ""}`,
            14,
            28 + 22 * i,
            16,
            "left",
            colorOf(owner),
        );
    });
    const { name, round } = getWinner();
    write(round ? `${name.slice(0, 32)} won round ${round}` : "Take the crown!", WIDTH / 2, 32, 22);
    write("Arrows or WASD slide, Space throws", 14, HEIGHT - 12, 13, "left");
    const status = room.status === "connected" ? `${Math.round(room.ping)} ms` : room.problem;
    write(`${room.status}  ${status}`, WIDTH - 14, HEIGHT - 12, 13, "right");
};
display.add(crown);

function update() {
    const wearer = king();
    const { x, y } = getCrown();
    const place = [within(x, WIDTH - 40), 40 + within(y - 40, HEIGHT - 130)]; // where a penguin can reach it
    [crown.x, crown.y] = wearer ? [wearer.x + 2, wearer.y - 24] : place;
    if (room.status === "connected") play();
}
