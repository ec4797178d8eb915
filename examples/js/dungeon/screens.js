// The scenes before and after the game, which both show the dungeon's door from outside.
import { Actor } from "./art.js";
import { embers } from "./effects.js";
import { placesOf } from "./layout.js";
import { showEndingMenu, showTitleMenu } from "./menus.js";
import { eraseSave, progress } from "./progress.js";
import { addDoor, buildRoom, porch } from "./rooms.js";
import { display, FONT, LAYER } from "./setup.js";
import { sounds } from "./sounds.js";

const { Font, Image, Tctxt } = Limner;

const VIEW = { x: 0, y: 16 };

/** sky.png has the night above the dawn. */
function addSky(top) {
    const sky = display.spawn(320, 80, new Image("sky.png").region(0, top, 320, 80), VIEW.x, VIEW.y);
    return Object.assign(sky, { layer: LAYER.glow });
}

function buildPorch() {
    buildRoom(porch);
    addDoor(placesOf(porch, "D")[0]);
    Object.assign(display.camera, VIEW);
    addSky(0);
    embers(160, 130, 24, 300);
    sounds.crossFade("music_hearth", 1500);

    const hero = display.spawn(new Actor("hero", { x: 256, y: 180 }));
    display.addLight(hero, 90, "#ffc98a").flicker = 0.15;
    return hero;
}

function addWords(text, size, color, y) {
    const style = { font: new Font(size, FONT), color, align: "center", outline: "#1a1226", outlineWidth: 1 };
    return Object.assign(display.spawn(new Tctxt(text, { ...style, x: 80, y })), { layer: LAYER.glow });
}

function clock(ticks) {
    const seconds = Math.floor(ticks / 60);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const title = {
    enter() {
        buildPorch();
        addWords("The Last", 20, "#f4efdc", 28);
        display.tween(addWords("EMBER", 40, "#ffd257", 45), { color: "#f58a2b" }, 1400, {
            ease: "inOutSine",
            repeat: -1,
            yoyo: true,
        });
        showTitleMenu();
    },
};

export const ending = {
    enter() {
        const best = Math.min(display.save.number("best", Infinity), progress.ticks);
        display.save.set("best", best);
        eraseSave();

        const { x, y } = buildPorch().center;
        const ember = Object.assign(display.spawn(new Actor("ember", { x, y: y - 26 })), { layer: LAYER.glow });
        display.tween(ember, { y: ember.y - 4 }, 900, { ease: "inOutSine", repeat: -1, yoyo: true });
        display.tween(Object.assign(addSky(80), { alpha: 0 }), { alpha: 1 }, 5000, { ease: "inOut" });
        display.tween(display.lighting, { ambient: "#e8b890" }, 5000, { ease: "inOut" });
        const lines = [
            "By dawn there is smoke over every roof in the village.",
            `Time ${clock(progress.ticks)}    Best ${clock(best)}    Falls ${progress.deaths}`,
        ];
        display.after(1200, () => showEndingMenu(lines));
    },
};
