export function encodePath(path) {
    return path.split("/").map(encodeURIComponent).join("/");
}
export function linkTo(example, source, line = 0) {
    return `#${encodePath(source ? `${example.id}/${source.path}` : example.id)}${line ? `:${line}` : ""}`;
}
/** As near as the catalog comes to it: a link may be older than the sources. */
export function placeOf(hash, catalog) {
    const [link, number] = hash.split(":");
    const example = catalog.find((each) => `${link}/`.startsWith(`${linkTo(each)}/`)) ?? catalog[0];
    const source = example.sources.find((each) => linkTo(example, each) === link);
    const line = source && /^\d+$/.test(number) && Number(number) <= source.lines ? Number(number) : 0;
    return { example, source: source ?? example.sources[0], line };
}
