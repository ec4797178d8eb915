import { skipOn } from "./support/browser.js";
import { useGames } from "./support/games.js";

const { play } = useGames();

play("a Component has Limn's defaults, and any field reads back as written", ({ start, added, step, same }) => {
    same(new Component(), { width: 0, height: 0, color: null, x: 0, y: 0, type: undefined });
    const c = new Component(1, 2, "Red", 3, 4, "rect");
    same(c, { width: 1, height: 2, color: "Red", x: 3, y: 4, type: "rect", aX: 3, aY: 4, bounce: 0.6 });
    same(c, { speedX: 0, speedY: 0, angle: 0, gravity: 0, gravitySpeed: 0 });
    same(c, { physics: false, changeAngle: true, angularMovement: false });

    start();
    added(c);
    const written = { width: "30", height: null, x: "5", angle: 0.1 + 0.2, bounce: undefined, physics: 0, aX: 1e300 };
    Object.assign(written, { color: "HSL(0, 100%, 50%)", type: "enemy", life: 3, alpha: "mine", scale: 9 });
    Object.assign(c, written);
    step(3);
    same(c, written, 0);
    c.speedX = 1;
    step();
    same(JSON.parse(JSON.stringify(c)), { x: 6, width: "30", life: 3 });
});

play("move and moveAngle follow Limn's formulas, and hitBottom bounces", ({ start, added, step, same }) => {
    start();
    const make = (fields) => Object.assign(new Component(10, 10), { speedX: 2, speedY: 3, gravity: 0.5 }, fields);
    const all = [{}, { physics: true }, { angularMovement: true, angle: Math.PI / 6 }].map((each) => added(make(each)));
    step(2);
    same(all, [
        { x: 4, y: 6, gravitySpeed: 0 },
        { x: 4, y: 7.5, gravitySpeed: 1 },
        { x: 4 * Math.cos(Math.PI / 6), y: 4.5, gravitySpeed: 1 },
    ]);

    const loose = make({ y: 80 });
    loose.move();
    loose.moveAngle();
    loose.hitBottom();
    same(loose, { x: 4, y: 83.5, gravitySpeed: 0.5 });
    loose.hitBottom(50);
    same(loose, { y: 40, gravitySpeed: -0.3 });
    loose.y = 200;
    loose.hitBottom(null);
    loose.stopMove();
    same(loose, { y: 90, speedX: 0, speedY: 0 });
});

play("crashes count touching edges, and are exact and symmetric for turned boxes and circles", ({ same }) => {
    const both = (a, b, method = "crashWith") => {
        same(a[method](b), b[method](a));
        return a[method](b);
    };
    const box = (x, y) => new Component(10, 10, "red", x, y);
    same([both(box(0, 0), box(10, 10)), both(box(0, 0), box(10.01, 0))], [true, false]);
    const diamond = Object.assign(box(0, 0), { angle: Math.PI / 4 });
    same([both(diamond, box(12, 0)), both(diamond, box(12.2, 0)), both(diamond, box(9, 9))], [true, false, false]);
    same(box(0, 0).crashWith({ x: 5, y: 5, width: 1, height: 1 }), true);

    const [a, b] = [new Component(20, 10), box(0, 0)];
    a.enableCircleCollision();
    b.enableCircleCollision(3);
    same([a.isCircle, a.radius, b.radius], [true, 10, 3]);
    b.x = 17.9;
    same(both(a, b, "crashWithCircle"), true);
    b.x = 18;
    same(both(a, b, "crashWithCircle"), false);
    same([both(a, box(17, 12), "crashWithCircle"), both(a, box(18, 13), "crashWithCircle")], [true, false]);
});

play("a hidden object moves and crashes unseen, and a destroyed one stays readable and may return", async (t) => {
    t.start();
    const [hidden, gone] = ["red", "blue"].map((color) => t.added(new Component(10, 10, color)));
    hidden.speedX = gone.speedX = 1;
    hidden.hide();
    gone.destroy();
    t.step(5);
    t.same([hidden.x, gone.x, gone.color, hidden.crashWith(gone), comm.length], [5, 0, "blue", true, 1]);
    t.same((await t.look()).count("white"), 200 * 100);
    hidden.show();
    display.add(gone);
    t.step();
    (await t.look()).row(5, 5, 10, "blue", "red");
});

play("rectangles take any CSS colour or a gradient, and turn unless changeAngle is false", async (t) => {
    t.start();
    const gradient = display.context.createLinearGradient(80, 0, 90, 0);
    gradient.addColorStop(0, "teal");
    const colors = ["#f80", "rgba(0, 0, 255, 0.5)", "oklch(70% 0.1 200)", null, gradient];
    colors.forEach((color, i) => t.added(new Component(10, 10, color, 20 * i, 0)));
    const bar = Object.assign(t.added(new Component(40, 10, "red", 100, 45)), { angle: Math.PI / 2 });
    t.step();
    const turned = await t.look();
    turned.row(5, 5, 20, ...colors.slice(0, 3), "black", "teal");
    t.same(turned.box("red"), [115, 30, 10, 40]);
    Object.assign(bar, { changeAngle: false, color: "lime" });
    t.step();
    t.same((await t.look()).box("lime"), [100, 45, 40, 10]);
});

play("setImage, setColor and setText change the type, and an image that fails is a red box", async (t) => {
    t.start();
    const c = t.added(new Component(32, 32, "blue", 0, 20));
    c.setImage("quarters.png");
    const broken = t.added(new Component(10, 10, "nowhere.png", 100, 80, "image"));
    t.added(new Component(10, 10, "nowhere.png", 110, 80, "image"));
    await t.loaded();
    t.step(2);
    t.reported("nowhere.png");
    const seen = await t.look();
    seen.row(8, 44, 16, "blue", "yellow");
    seen.row(105, 85, 10, "red", "red");
    t.same([c.type, broken.color, c.image.src.endsWith("/quarters.png")], ["image", "nowhere.png", true]);

    c.setColor("teal");
    t.step();
    t.same([c.type, c.color, (await t.look()).box("teal")], ["rect", "teal", [0, 20, 32, 32]]);
    c.setText("H");
    t.same(c, { type: "text", text: "H", font: "20px Arial", color: "white" });
    c.setText("H", "20px sans-serif", "teal");
    t.step();
    t.same((await t.look()).box("teal", 100), [2, 6, 11, 14], 1.5);
});

play("an image follows its element's src, and a canvas is shown as it is now", async (t) => {
    t.start();
    const [file, drawn] = [0, 20].map((x) => t.added(new Component(16, 16, "white.png", x, 0, "image")));
    file.image.src = "island.png";
    const context = document.createElement("canvas").getContext("2d");
    drawn.image = context.canvas;
    await t.loaded();
    await t.loaded();
    t.step();
    context.fillRect(0, 0, 300, 150);
    t.step();
    (await t.look()).row(8, 8, 20, "lime", "black");
});

play(
    "text lands where fillText puts it, for each type, alignment and baseline",
    async (t) => {
        t.start();
        const plain = new Component("30px", "serif", "black", 100, 50, "text");
        const cases = [[plain, "left", "alphabetic"]];
        ["top", "hanging", "middle", "alphabetic", "bottom"].forEach((baseline, i) => {
            const align = ["left", "center", "right"][i % 3];
            cases.push([new Tctxt("30px", "serif", "black", 100, 50, align, false, baseline), align, baseline]);
        });
        for (const [text, textAlign, textBaseline] of cases) {
            text.text = "Hug";
            display.add(text);
            t.step();
            const drawn = (await t.look()).box("black", 128);
            text.destroy();
            display.clear();
            Object.assign(display.context, { font: "30px serif", textAlign, textBaseline }).fillText("Hug", 100, 50);
            t.same([textBaseline, drawn], [textBaseline, (await t.look()).box("black", 128)], 1);
        }
        t.same([plain.width, plain.height], ["30px", "serif"]);
        t.same(cases[1][0].textWidth, display.context.measureText("Hug").width, 0.01);
    },
    {
        skip: skipOn({
            webkit: "its fillText puts the top baseline at the ascent, not on the em square",
            firefox: "its fillText puts the hanging baseline elsewhere",
        }),
    },
);

play("a Tctxt's box fits its text at any baseline, is absent when null, and turns with it", async (t) => {
    t.start();
    const usual = new Tctxt();
    t.same(usual, { size: "16px", font: "Arial", color: "black", x: 0, y: 0, align: "left", storke: false });
    t.same(usual, { baseline: "hanging", background: null, paddingX: 0, paddingY: 0, text: "" });
    t.ok(usual instanceof Component);

    const text = t.added(new Tctxt("20px", "Arial", "black", 60, 50, "left", false, "top", "lime", 20, 6));
    text.setText(1234);
    for (text.baseline of ["top", "alphabetic"]) {
        t.step();
        const seen = await t.look();
        const [[x, y, width, height], ink] = [seen.box("lime"), seen.box("black", 100)];
        t.same([x, width], [50, text.textWidth + 20], 1);
        t.ok(y + 3 <= ink[1] && ink[1] + ink[3] + 3 <= y + height && height < 32);
    }
    text.angle = Math.PI / 2;
    t.step();
    t.same((await t.look()).box("lime")[3], text.textWidth + 20, 2);

    Object.assign(text, { background: null, angle: 0, size: "80px", text: "l", y: 80 });
    t.step();
    const filled = await t.look();
    text.storke = true;
    t.step();
    t.same([filled.box("lime"), text.stroke], [null, true]);
    t.ok((await t.look()).count("black", 200) < filled.count("black", 200) * 0.7);
});

play("games add to the prototype, subclass with fields, and replace move", ({ start, added, step, same }) => {
    const early = new Component(1, 1, "red");
    Component.prototype.hurt = function () {
        return --this.health;
    };
    class Bee extends Component {
        speedX = 2;
        health = 3;
    }
    class Crab extends Bee {
        move() {
            super.move();
            this.y += 10;
        }
    }
    start();
    const [bee, crab] = [added(new Bee(1, 1, "red")), added(new Crab(1, 1, "red"))];
    added(early).move = function () {
        --this.x;
    };
    step(2);
    same([bee.hurt(), bee.x, crab.x, crab.y, early.x], [2, 4, 4, 20, -2]);

    const { move: plain } = Component.prototype;
    Component.prototype.move = function () {
        plain.call(this);
        plain.call(this);
    };
    step();
    same([bee.x, crab.x], [8, 8]);
});

play("an object that destroys itself as it moves leaves its neighbours one turn each", (t) => {
    t.start();
    const turns = [];
    for (const name of "ABC") {
        t.added(new Component()).move = function () {
            turns.push(name);
            if (name === "B") this.destroy();
        };
    }
    t.step(2);
    t.same(turns.join(""), "ABCAC");
});
