// Names that miss a file only by what other systems overlook: the case of their letters, or a URL's escapes.

function looseName(name: string): string {
    try {
        return name.replace(/(%[\da-f]{2})+/gi, decodeURIComponent).toLowerCase();
    } catch {
        return name.toLowerCase();
    }
}

/** The one of `files` that `wanted` was probably meant to name. */
export function nearMiss(wanted: string, files: Iterable<string>): string | undefined {
    const loose = looseName(wanted);
    return Array.from(files).find((file) => looseName(file) === loose);
}
