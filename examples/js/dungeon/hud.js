// Hearts, the key, the room's name, hints and the King's health.
import { icons } from "./art.js";
import { progress } from "./progress.js";
import { display } from "./setup.js";

const { ui } = Limner;

export class Hud {
    /** `king` may be undefined. */
    constructor(roomName, king) {
        const belt = Object.assign(new ui.Panel(display, { anchor: "topLeft", horizontal: true }), { gap: 0 });
        this.hearts = Array.from({ length: 8 }, () => belt.icon(icons.heart, 36, 36));
        this.key = belt.icon(icons.key, 36, 36);

        this.hintPanel = new ui.Panel(display, { anchor: "bottom" });
        this.hint = this.hintPanel.label("");

        this.king = king;
        this.kingPanel = new ui.Panel(display, { anchor: "bottom", width: 280 });
        this.kingPanel.label("The Hollow King").align = "center";
        this.kingBar = this.kingPanel.bar(1, "#b070ff");

        const name = new ui.Panel(display, { anchor: "top", offset: { x: 0, y: 40 } }).title(roomName);
        name.color = "#ffd257";
        display.tween(name, { color: "#ffd25700" }, 600, { delay: 1400 });
        this.update("");
    }

    update(hint) {
        this.hearts.forEach((heart, i) => {
            heart.hidden = i >= progress.maxHealth;
            heart.image = i < progress.health ? icons.heart : icons.emptyHeart;
        });
        this.key.hidden = !progress.hasKey;
        this.hint.text = hint;
        this.kingPanel.hidden = !this.king || this.king.destroyed;
        if (this.king) this.kingBar.value = this.king.health / this.king.maxHealth;
    }
}
