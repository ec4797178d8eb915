// The functions that take a file's address. Any address but an embedded file's goes on to the browser's own.
import { responseOf } from "../page/embedded";
import { blobAt, pageBase, pathAt, withBlobs } from "./addresses";
/** Gives a class or a function that changes one of its arguments, if that is given, and is otherwise the same. */
function changing(callable, index, change) {
    const changed = (list) => list.map((it, i) => (i === index && (typeof it === "string" || it instanceof URL) ? change(`${it}`) : it));
    return new Proxy(callable, {
        apply: (target, self, list) => Reflect.apply(target, self, changed(list)),
        construct: (target, list, subclass) => Reflect.construct(target, changed(list), subclass),
    });
}
function interceptFetch() {
    const { fetch } = window;
    window.fetch = async (request, options) => {
        const address = request instanceof Request ? request.url : String(request);
        const path = pathAt(address);
        if (path !== undefined)
            return responseOf(path);
        const isOnDisk = new URL(address, pageBase).protocol === "limner:";
        return isOnDisk ? new Response(null, { status: 404 }) : fetch(request, options);
    };
}
export function interceptCalls() {
    if (pageBase !== document.baseURI)
        Object.defineProperty(document, "baseURI", { value: pageBase });
    interceptFetch();
    window.Audio = changing(Audio, 0, blobAt);
    window.Worker = changing(Worker, 0, blobAt);
    window.FontFace = changing(FontFace, 1, withBlobs);
    const { prototype: request } = XMLHttpRequest;
    request.open = changing(request.open, 1, (address) => blobAt(address, "toRead"));
    const { prototype: sheet } = CSSStyleSheet;
    sheet.insertRule = changing(sheet.insertRule, 0, withBlobs);
}
