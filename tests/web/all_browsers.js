// The test files that scripts/test runs on Firefox and WebKit too. In one process, they share a browser and a window.
import "./api_world.test.js";
import "./host_input.test.js";
import "./limn_component.test.js";
import "./limn_display.test.js";
import "./limn_drawing.test.js";
import "./limn_input.test.js";
import "./limn_save.test.js";
import "./limn_sprite.test.js";
import "./limn_tiled.test.js";
import "./limn_tiles.test.js";
import "./smoke.test.js";
