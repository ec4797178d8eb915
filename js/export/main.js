// The first script of a JavaScript game's exported page. It has the browser take the game's files from inside the page,
// so that neither the game nor the engine need know that they are there.
import { interceptCalls } from "./calls";
import { interceptElements } from "./elements";
/**
 * The export calls this in place of each script and style sheet. What is written reaches the parser as the author's own
 * tag would have, so it blocks, defers and keeps its order alike.
 */
function limnerWrite(html) {
    const template = document.createElement("template");
    template.innerHTML = html; // which replaces its addresses
    document.currentScript?.remove();
    document.write(template.innerHTML);
}
/** A browser asks the host for an icon if the page names none. */
function declineIcon() {
    if (document.querySelector("head link[rel~=icon i]"))
        return;
    document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: "data:," }));
}
document.currentScript?.remove();
interceptCalls();
interceptElements();
Object.assign(window, { limnerWrite });
document.addEventListener("DOMContentLoaded", declineIcon);
