// What a tick asks of the game, and the objects that Limn makes for every game.
import { guarded } from "../api/errors";
import { Component, core, isComponent } from "./component";
import { fake, underlay } from "./display";
import { game } from "./frame";
import { mouse } from "./input";
import { refuse } from "./lenient";
import { shown, world } from "./page";
import { ParticleSystem } from "./particles";
import { rooms } from "./room";
import { lister, sceneNumber } from "./scenes";
import { keepTilesIn, shownTiles, Tile } from "./tile_map";
/** A small component at the pointer. */
export const Mouse = new Component(10, 10);
const gameArea = new Component();
const listObjects = lister(false, () => true);
const listScenery = lister(true, (object) => !(object instanceof Tile));
/** Limn's own variables. The lists are for reading: to change them changes nothing. */
export const TCJSgameVariable = {
    /** It covers the view. Culling goes by the camera, whatever is written here. */
    TCJSgameGameArea: gameArea,
    get comm() {
        return listObjects();
    },
    get commp() {
        return listScenery();
    },
    get tileComm() {
        return shownTiles().map((x) => ({ x, scene: fake.scene }));
    },
};
let backdrop = null;
game.update = (shownDisplay) => {
    const display = shownDisplay;
    const { camera, canvas, deltaTime } = display;
    [Mouse.x, Mouse.y] = [mouse.x, mouse.y];
    [gameArea.x, gameArea.y, gameArea.width, gameArea.height] = [camera.x, camera.y, canvas.width, canvas.height];
    for (const room of rooms)
        guarded(room);
    guarded(() => {
        if (display.onUpdate)
            display.onUpdate(deltaTime);
        else if (typeof update === "function")
            update(deltaTime);
    });
    ParticleSystem.runAll();
};
game.commit = ({ scene }) => {
    const { bgComm } = fake;
    const statics = world().fake;
    if (bgComm && !isComponent(bgComm))
        refuse("fake.bgComm", bgComm, "a Component");
    if (bgComm || backdrop)
        statics.bgComm = backdrop = isComponent(bgComm) ? core(bgComm) : null;
    keepTilesIn((statics.scene = sceneNumber(fake.scene)));
    shown.update();
    world().scene = sceneNumber(scene);
};
game.afterStep = ParticleSystem.dropDead;
game.underlay = underlay;
