// The lit scene as a user of the engine's own API would write it. The lights and the bloom have their default settings.
import { type Component, Display, TileKind, TileMap } from "../../../js/entry/engine";
import { offerGame } from "../game/player";
// prettier-ignore
import {
    ambient, type Body, clock, cornerOf, cssOf, height, lamps, layers, pictureCount, pictureOfSprite, scroll, side,
    sprites, step, wallLayer, width,
} from "../lit/dungeon";
import { takeFrames } from "../scenes/frames";
import { query } from "../scenes/stage";

const display = new Display({ width, height });
Object.assign(window, { display }); // a profile counts its ticks
const art = await display.loadImage("dungeon.png");
const pictures = Array.from({ length: pictureCount }, (_, i) => art.region(...cornerOf(i), side, side));

const kinds = pictures.map((picture) => new TileKind(picture));
const map = new TileMap(display, { tileWidth: side, tileHeight: side }, kinds);
layers.forEach((rows, layer) => (map.at(map.addMap(rows)).parallax.x = 2 ** (layer - wallLayer)));
map.show([0, 1, 2]);
map.at(wallLayer).solid = "block";
map.parallaxOrigin = { x: width / 2, y: height / 2 };

const components = sprites.map((_, i) => display.spawn(side, side, pictures[pictureOfSprite(i)]));
const lights = lamps.map((lamp) => display.addLight(lamp, lamp.radius, cssOf(lamp.color)));
for (const light of lights) light.shadows = query.get("without") !== "shadows";
display.lighting.ambient = cssOf(ambient);
display.camera.effects.bloom = query.get("without") !== "bloom" ? 1 : 0;

function place(things: Component[], bodies: Body[], left: number): void {
    things.forEach((thing, i) => {
        thing.x = left + bodies[i].x;
        thing.y = bodies[i].y;
    });
}

const frame = takeFrames();
void display.run(() => {
    step();
    const left = (display.camera.x = scroll(wallLayer));
    place(components, sprites, left);
    place(lights, lamps, left);
});
frame(); // the first makes no tick
offerGame(Object.assign(clock, { hits: 0, skip: step, frame }));
