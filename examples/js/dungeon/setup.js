// The display, the player's controls, and what all the other files share.
const { Actions, Display, Font, Group, ui } = Limner;

export const FONT = "glimmer.ttf";
export const LAYER = { floor: -1, actors: 0, glow: 1, minimap: 10 };

export const display = new Display({ width: 320, height: 180, pixelArt: true, id: "dungeon" });
display.backgroundColor("#07050d");

export const input = new Actions(display);
input.bindMovement();
input.bind("attack", ["space", "j", "pad.a"]);
input.bind("dash", ["shift", "k", "pad.b"]);

Object.assign(ui.theme(display), {
    font: new Font(22.5, FONT),
    titleFont: new Font(37.5, FONT),
    text: "#f4efdc",
    accent: "#ffb648",
    panel: "#171224f4",
    control: "#3a3054",
    radius: 3,
    controlHeight: 42,
    gap: 6,
});

// A member leaves its group when it is destroyed, as it is when the scene that made it ends.
export const enemies = new Group(display);
export const bolts = new Group(display, { life: 240 });
export const pots = new Group(display);
export const pickups = new Group(display);
