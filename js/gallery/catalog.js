// What js/tools/gallery.ts writes to examples.json, for the page to read.
export {};
