import { element, make } from "./dom";
import { encodePath } from "./place";
const stage = element("stage");
/** A key that a game does not claim would scroll the gallery, once the game's own page has nothing to scroll. */
function keepFromScrolling(event) {
    const scrolls = /^( |Arrow.*|Page.*|Home|End)$/.test(event.key) && !(event.altKey || event.metaKey);
    if (scrolls && event.target === event.view?.document.body)
        event.preventDefault();
}
function attend(game) {
    const showFocus = () => void stage.classList.toggle("listening", game.document.hasFocus());
    for (const type of ["focus", "blur"])
        game.addEventListener(type, showFocus);
    game.addEventListener("keydown", keepFromScrolling);
    showFocus();
}
function start(example, address) {
    const frame = make("iframe", { src: address, title: example.title, allow: "fullscreen; gamepad; autoplay" });
    frame.onload = () => frame.contentWindow && attend(frame.contentWindow);
    stage.classList.remove("listening");
    element("screen").replaceChildren(frame);
    frame.focus({ preventScroll: true });
}
/** Stops the game that was playing, starts this one, and gives it the keyboard. */
export function play(example) {
    const address = `play/${encodePath(example.id)}/`;
    element("title").textContent = example.title;
    element("language").textContent = example.language;
    element("about").textContent = example.about;
    element("controls").replaceChildren(...Object.entries(example.controls).map(([keys, action]) => make("li", {}, ...keys.split(" ").map((key) => make("kbd", {}, key)), action)));
    element("alone").href = address;
    element("restart").onclick = () => start(example, address);
    start(example, address);
}
