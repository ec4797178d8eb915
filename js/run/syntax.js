// Finds a script's syntax error with the browser's own parser, and runs none of it.
/** Ends a sound script with an error that comes after parsing and before its first statement. */
const stopper = "limnerNeverRuns";
/** In a frame of its own, so that the game hears of no error and gains no name. */
async function faultAs(type, source) {
    const frame = document.createElement("iframe");
    frame.style.display = "none";
    document.documentElement.append(frame);
    const inside = frame.contentWindow;
    const add = (text, type = "") => {
        const script = Object.assign(inside.document.createElement("script"), { type, text });
        inside.document.documentElement.append(script);
    };
    const error = await new Promise((resolve) => {
        inside.addEventListener("error", (event) => (event.preventDefault(), resolve(event)));
        setTimeout(resolve, 5000); // a page's own policy may forbid such scripts
        add(`let ${stopper}`);
        if (type === "classic")
            add(`${source}\nlet ${stopper}`);
        else
            add(`${source}\nimport "${stopper}"`, type);
    });
    frame.remove();
    if (!error || (error.message.includes(stopper) && /declar|specifier/.test(error.message)))
        return undefined;
    // A module that names a package fails in the same way as with the stopper.
    if (error.error?.name !== "SyntaxError")
        return undefined;
    const lines = source.split("\n").length;
    if (error.lineno > lines)
        return { message: "SyntaxError: Unexpected end of input", line: lines };
    return { message: error.message.replace(/^Uncaught |Failed to execute .*?: /g, ""), line: error.lineno };
}
/** A script that no tag of the page names may be of either kind. */
export async function scriptFault(source, tag) {
    if (!tag)
        return (await faultAs("classic", source)) && faultAs("module", source);
    if (tag.type === "module")
        return faultAs("module", source);
    return /^$|script$/i.test(tag.type) ? faultAs("classic", source) : undefined;
}
/** The first in the scripts that are written in a page itself. */
export async function pageFault(html) {
    html = html.replaceAll("\r\n", "\n"); // as the parser does
    for (const script of Array.from(new DOMParser().parseFromString(html, "text/html").scripts)) {
        const fault = script.hasAttribute("src") ? undefined : await scriptFault(script.text, script);
        if (!fault)
            continue;
        const linesBefore = html.slice(0, html.indexOf(script.text)).split("\n").length - 1;
        return { ...fault, line: linesBefore + fault.line };
    }
    return undefined;
}
