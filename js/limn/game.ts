// What a tick asks of the game, and the objects that Limn makes for every game.
import { boot } from "./boot";
import { pushCamera } from "./camera";
import { Component } from "./component";
import { core } from "./core";
import { fake, underlay } from "./display";
import { guarded, refuse } from "./faults";
import { addressOf, isBound } from "./fields";
import { fitCanvas, shown, useStages } from "./frame";
import { mouse } from "./input";
import { ParticleSystem } from "./particles";
import { plugs } from "./plugs";
import { type Entry, lister, sceneNumber } from "./scenes";
import { keepTilesIn, shownTiles, Tile } from "./tile_map";

/** The game's own, if it has one. It may be a `let` or a `const`, which are not properties of the window. */
declare const update: unknown;

boot();

/** A small component at the pointer. */
export const Mouse = new Component(10, 10);
const gameArea = new Component();

const listObjects = lister(false, () => true);
const listScenery = lister(true, (object) => !(object instanceof Tile));

/** Limn's own variables. The lists are for reading: to change them changes nothing. */
export const TCJSgameVariable = {
    /** It covers the view. Culling goes by the camera, whatever is written here. */
    TCJSgameGameArea: gameArea,
    get comm(): Entry[] {
        return listObjects();
    },
    get commp(): Entry[] {
        return listScenery();
    },
    get tileComm(): Entry[] {
        return shownTiles().map((x) => ({ x, scene: fake.scene }));
    },
};

useStages({
    update({ camera, canvas, deltaTime }) {
        Mouse.x = mouse.x;
        Mouse.y = mouse.y;
        gameArea.x = camera.x;
        gameArea.y = camera.y;
        gameArea.width = canvas.width;
        gameArea.height = canvas.height;
        for (const plug of plugs) guarded(plug.beforeUpdate);
        guarded(() => {
            if (shown?.onUpdate) shown.onUpdate(deltaTime);
            else if (typeof update === "function") update(deltaTime);
        });
        ParticleSystem.runAll();
    },
    commit({ scene }) {
        const { bgComm } = fake;
        const staticScene = sceneNumber(fake.scene);
        if (bgComm && !isBound(bgComm)) refuse("fake.bgComm", bgComm, "a Component");
        core.setStatics(staticScene, isBound(bgComm) ? addressOf(bgComm) : 0);
        keepTilesIn(staticScene);
        fitCanvas();
        pushCamera();
        return sceneNumber(scene);
    },
    afterStep() {
        for (const plug of plugs) guarded(plug.afterStep);
        ParticleSystem.dropDead();
    },
    underlay,
});
