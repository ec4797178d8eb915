// The module limner: Limn's names, and the engine's on `Limner`. It adds no globals.
import "./boot_limn";
import { startTools } from "../dev";
import { recorderHooks } from "../dev/recorder";
import { imageListeners } from "../dev/reload";
import { turnHooks } from "../dev/turns";
import { forgetParts } from "../limn/canvas2d";
import { forLimn } from "../limn/namespace";
import { page, world } from "../limn/page";
import { currentSave } from "../limn/save";
import * as engine from "./names";
export { Camera } from "../limn/camera";
export { Component } from "../limn/component";
export { ani, Display, fake } from "../limn/display";
export { Mouse, TCJSgameVariable } from "../limn/game";
export { mouse } from "../limn/input";
export { move, state } from "../limn/move";
export { Particle, ParticleSystem } from "../limn/particles";
export { Sound, SoundManager } from "../limn/sound";
export { AnimatedSprite, Sprite } from "../limn/sprite";
export { Tctxt } from "../limn/tctxt";
export { Tile, TileMap } from "../limn/tile_map";
/** The engine's own API, and what a game of Limn's may add to itself. */
export const Limner = Object.defineProperties({ ...engine }, Object.getOwnPropertyDescriptors(forLimn));
turnHooks.idleWorld = world;
recorderHooks.openSave = () => currentSave()?.replayName ?? "";
imageListeners.add(() => (forgetParts(), page().forgetImages()));
startTools();
