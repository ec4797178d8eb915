// The Last Ember: carry a torch through six dark rooms, and take your village's fire back from the Hollow King. It
// shows scenes, menus, dialogue, actions, lights, sound and saves, and plays by keyboard, pad or touch. In co-op, up
// to four hold a hall on a server, which keeps a leaderboard.
import { coOp } from "./co_op.js";
import { level } from "./level.js";
import { ending, title } from "./screens.js";
import { display, FONT } from "./setup.js";
import { loadSounds, MUSIC } from "./sounds.js";
import { loadRooms } from "./rooms.js";

display.scenes.add("title", title);
display.scenes.add("level", level);
display.scenes.add("ending", ending);
display.scenes.add("co-op", coOp);

await display.preload(["sprites.png", "tiles.png", "sky.png", "rooms.json", FONT, ...MUSIC.map(({ path }) => path)]);
await loadRooms();
loadSounds();
display.scenes.go("title", { transition: "fade" });
display.run();
