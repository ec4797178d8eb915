// The ES module. It adds no globals.
export { Mouse, TCJSgameVariable } from "./game";
export { Camera } from "./camera";
export { type Box, Component, type ComponentType } from "./component";
export { Display, fake } from "./display";
export type { Extras, Hit, Solid, TweenOptions } from "./extras";
export type { Group, GroupOptions } from "./group";
export { type Gamepad, mouse, type PadButton } from "./input";
export { move, state } from "./move";
export { Limner } from "./namespace";
export { type Emitter, Particle, type ParticleOptions, ParticleSystem } from "./particles";
export type { SaveData } from "./save";
export { Sound, type SoundFile, SoundManager, type SoundOptions } from "./sound";
export { AnimatedSprite, type Animation, Sprite } from "./sprite";
export { Tctxt } from "./tctxt";
export { type Rows, Tile, TileMap } from "./tile_map";
export type { MapLayer, MapObject, Properties, TiledMap } from "./tiled";
