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
export { type Box, Component, type ComponentType } from "../limn/component";
export { ani, Display, fake, type StartOptions } from "../limn/display";
export type { Extras, Hit, Solid } from "../limn/extras";
export { Mouse, TCJSgameVariable } from "../limn/game";
export type { Group, GroupOptions } from "../limn/group";
export { mouse } from "../limn/input";
export type { Data } from "../limn/json";
export { move, state } from "../limn/move";
export type { TweenOptions } from "../limn/namespace";
export { type Emitter, Particle, type ParticleOptions, ParticleSystem } from "../limn/particles";
export type { JoinOptions, Match, MessageHandler, Room, SendOptions } from "../limn/room";
export type { SaveData } from "../limn/save";
export type { Player, Shared } from "../limn/shared";
export { Sound, type SoundFile, SoundManager, type SoundOptions } from "../limn/sound";
export { AnimatedSprite, type Animation, Sprite } from "../limn/sprite";
export { Tctxt } from "../limn/tctxt";
export { type Rows, Tile, TileMap } from "../limn/tile_map";
export type { MapLayer, MapObject, Properties, TiledMap } from "../limn/tiled";

/** The engine's own API, and what a game of Limn's may add to itself. */
export const Limner = Object.defineProperties(
    { ...engine },
    Object.getOwnPropertyDescriptors(forLimn),
) as unknown as Omit<typeof engine, "Group"> & typeof forLimn;

turnHooks.idleWorld = world;
recorderHooks.openSave = () => currentSave()?.replayName ?? "";
imageListeners.add(() => (forgetParts(), page().forgetImages()));
startTools();
