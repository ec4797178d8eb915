// Makes the stack of an error name a TypeScript project's own files and lines. A browser applies a source map only in
// its developer tools, and a headless one has none. Error.prepareStackTrace is V8's.
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
/** As src/cli/run/live_page.hpp names it. */
const bundle = `${location.origin}/limner-modules.js`;
let map;
/** The source map is the data: URL that ends the bundle. */
function loadMap() {
    const request = new XMLHttpRequest();
    request.open("GET", bundle, false); // a stack cannot wait
    request.send();
    const code = request.responseText;
    const bytes = Uint8Array.from(atob(code.slice(code.lastIndexOf(",") + 1)), (letter) => letter.charCodeAt(0));
    return new TraceMap(new TextDecoder().decode(bytes));
}
function originalFrame(frame) {
    return frame.replace(/(http:\S+?):(\d+):(\d+)/, (place, file, line, column) => {
        if (file !== bundle)
            return place;
        const found = originalPositionFor((map ??= loadMap()), { line: Number(line), column: Number(column) - 1 });
        return found.source ? `${found.source}:${found.line}:${found.column + 1}` : place;
    });
}
Object.assign(Error, {
    prepareStackTrace: (error, frames) => [Error.prototype.toString.call(error), ...frames.map((frame) => originalFrame(`${frame}`))].join("\n    at "),
});
