// Every menu. The engine's own pause menu brings the settings: volumes, full screen and rebinding.
import { eraseSave, hasSave, play } from "./progress.js";
import { display, input } from "./setup.js";
import { sounds } from "./sounds.js";

const { ui } = Limner;
const toTitle = () => display.scenes.go("title", { transition: "fade" });

export const pauseMenu = new ui.PauseMenu(display, sounds, input);
pauseMenu.button("Quit to title", toTitle);
pauseMenu.disabled = true;

async function newGame() {
    if (hasSave() && (await new ui.Dialog(display).ask("Erase your saved game?", ["Keep", "Erase"])) !== 1) return;
    eraseSave();
    play();
}

export function showTitleMenu() {
    const menu = new ui.Menu(display, { anchor: "bottomLeft", offset: { x: 84, y: -20 }, width: 280, framed: false });
    if (hasSave()) menu.button("Continue", play);
    menu.button("New game", newGame);
    menu.button("Settings", () => pauseMenu.settings.open());
    menu.button("Co-op", () => display.scenes.go("co-op", { transition: "iris" }));
}

export function showDeathMenu() {
    const menu = new ui.Menu(display, { title: "Your torch goes out", width: 420 });
    menu.button("Try again", play);
    menu.button("Quit to title", toTitle);
}

export function showEndingMenu(lines) {
    const menu = new ui.Menu(display, { title: "The fire is home", anchor: "bottomLeft", width: 440 });
    for (const line of lines) menu.label(line).align = "center";
    menu.button("Back to title", toTitle);
}
