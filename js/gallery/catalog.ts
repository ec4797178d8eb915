// What js/tools/gallery.ts writes to examples.json, for the page to read.

export interface Source {
    /** From the example's folder. One that is kept elsewhere has only its name. */
    path: string;
    /** From the project's root. */
    fullPath: string;
    /** Its text, escaped, in highlight.js's spans. */
    html: string;
    lines: number;
}

export interface Example {
    /** Its folder in examples/, and in the gallery's play/. */
    id: string;
    title: string;
    language: "C++" | "JavaScript";
    about: string;
    /** What keys do, by their names with spaces between them. */
    controls: Record<string, string>;
    /** The main one is first. */
    sources: Source[];
}
