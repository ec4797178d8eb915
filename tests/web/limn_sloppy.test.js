// What games do that no guide tells them to.
import { useGames } from "./support/games.js";

const { play } = useGames();

play("a replaced update does not run once an earlier one has hidden or removed its object", (t) => {
    t.start();
    const ran = [];
    const [first, ...rest] = [0, 1, 2, 3, 4].map((i) =>
        Object.assign(t.added(new Component()), { update: () => ran.push(i) }),
    );
    fake.bgComm = Object.assign(new Component(), { update: () => ran.push("backdrop") });
    first.update = () => (rest[0].destroy(), rest[1].hide(), display.remove(rest[2]));
    t.step();
    t.same(ran, ["backdrop", 4]);
});

play("a save() that is never restored leaves nothing behind", async (t) => {
    t.start();
    const { context } = display;
    t.added(new Component(10, 10, "red"));
    const forgetful = () => {
        context.globalAlpha = 0.5;
        context.save();
        context.clip(new Path2D("M50 50h5v5z"));
        context.save();
    };
    window.update = forgetful;
    t.added(new Component()).update = forgetful;
    t.step(3);
    (await t.look()).row(5, 5, 10, "red", "white");
    context.font = "33px serif";
    context.restore();
    t.same([context.font, context.globalAlpha, context.miterLimit], ["33px serif", 1, 10]);
});

play("a canvas call that throws in the midst of a frame is told once, and the game goes on", async (t) => {
    t.start();
    const { context } = display;
    const cover = t.added(new Component(10, 10, "blue"));
    const label = t.added(new Tctxt("8px", "Arial", "red", 0, 0, "left", false, "top", "lime"));
    label.setText("        ");
    t.added(new Component(10, 10, "red", 10, 0));
    cover.angle = Math.PI;
    const fault = Error("out of ink");
    context.fillRect = () => {
        throw fault;
    };
    window.update = () => label.update(context);
    t.step(3);
    t.reported("out of ink");
    delete context.fillRect;
    window.update = undefined;
    t.step();
    (await t.look()).row(5, 5, 10, "lime", "red");
});

play("a canvas may have no width for a while, as in a dialog that is closed", async (t) => {
    t.start();
    for (let i = 0; i < 600; ++i) t.added(i === 300 ? { update() {} } : new Component(10, 10, "red"));
    display.canvas.width = 0;
    t.step(2);
    display.canvas.width = 100;
    t.step();
    (await t.look()).row(5, 5, 10, "red", "white");
});

play("a text's size may be written as a plain number", (t) => {
    const text = Object.assign(new Component(30, "Arial", "red", 0, 0, "text"), { text: "Score" });
    const before = state.rect(text)[2];
    text.width = 15;
    t.same(state.rect(text)[2], before / 2, 1); // a browser may round each letter's width
});
