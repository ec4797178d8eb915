import { element, make, markCurrent } from "./dom";
import { linkTo, placeOf } from "./place";
import { read } from "./reader";
import { play } from "./stage";
const catalog = await (await fetch("examples.json")).json();
const menu = element("examples");
let shown;
function show() {
    const place = placeOf(location.hash, catalog);
    if (place.example !== shown?.example) {
        document.title = `${place.example.title} · Limner's examples`;
        markCurrent(menu, linkTo(place.example));
        play(place.example);
    }
    read(place, shown);
    shown = place;
}
for (const language of new Set(catalog.map((example) => example.language))) {
    const links = catalog
        .filter((example) => example.language === language)
        .map((example) => make("a", { href: linkTo(example), title: example.about }, example.title));
    menu.append(make("div", { role: "group", ariaLabel: language }, make("span", {}, language), ...links));
}
addEventListener("hashchange", show);
show();
