// Finds the addresses in CSS.
const string = String.raw `"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const unquoted = String.raw `(?:[^"'()\\\s]|\\[\da-f]{1,6}\s?|\\.)*`;
/** Comments and other strings are matched too, so that what is in them is passed over. */
const token = new RegExp(String.raw `/\*[^]*?\*/|\burl\(\s*(${string}|${unquoted})\s*\)|(@import\s*)(${string})|${string}`, "gi");
function unescaped(written) {
    return written
        .replace(/^["']([^]*).$/, "$1")
        .replace(/\\(?:([\da-f]{1,6})\s?|\n|([^]))/gi, (_, hex, sign) => hex ? String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff)) : (sign ?? ""));
}
/** Replaces the address of each url() and @import. One that `replace` leaves alone keeps its spelling. */
export function mapCssAddresses(css, replace) {
    return css.replace(token, (whole, inUrl, rule, imported) => {
        const written = inUrl ?? imported;
        if (!written)
            return whole;
        const address = unescaped(written);
        const replaced = replace(address);
        return replaced === address ? whole : `${rule ? "@import " : ""}url(${JSON.stringify(replaced)})`;
    });
}
