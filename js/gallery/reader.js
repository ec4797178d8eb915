// An example's files, and the text of one of them.
import { element, make, markCurrent } from "./dom";
import { linkTo } from "./place";
const [files, sheet, numbers] = [element("files"), element("sheet"), element("numbers")];
function listFiles({ example }) {
    files.replaceChildren(...example.sources.map((each) => make("a", { href: linkTo(example, each) }, each.path)));
}
function showText({ example, source }) {
    element("path").textContent = source.fullPath;
    element("code").innerHTML = source.html;
    numbers.replaceChildren(...Array.from({ length: source.lines }, (_, index) => make("a", { href: linkTo(example, source, index + 1), tabIndex: -1 }, `${index + 1}`)));
    markCurrent(files, linkTo(example, source));
    sheet.scrollTo(0, 0);
}
function markLine(line) {
    const mark = element("mark");
    mark.hidden = line === 0;
    if (mark.hidden)
        return;
    const { offsetTop: top, offsetHeight: height } = numbers.children[line - 1];
    mark.style.top = `${top}px`;
    if (top < sheet.scrollTop || top + height > sheet.scrollTop + sheet.clientHeight)
        sheet.scrollTop = top - sheet.clientHeight / 3;
}
export function read(place, before) {
    if (place.example !== before?.example)
        listFiles(place);
    if (place.source !== before?.source)
        showText(place);
    markLine(place.line);
}
