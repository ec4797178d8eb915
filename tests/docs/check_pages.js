// Checks some pages' samples and links, for whoever is writing them.
//   node tests/docs/check_pages.js [--prefix INSTALLED_LIMNER] PAGE...
import path from "node:path";
import { parseArgs } from "node:util";
import { root } from "../web/support/browser.js";
import { checkPages } from "./support/check.js";
import { manualPages, spell } from "./support/pages.js";

const { values, positionals } = parseArgs({ options: { prefix: { type: "string" } }, allowPositionals: true });
const pages = positionals.length > 0 ? positionals.map((page) => path.relative(root, page)) : manualPages();
const problems = await checkPages(pages, values.prefix && path.resolve(values.prefix));
console.log(problems.map(spell).join("\n") || "no problems");
process.exitCode = problems.length > 0 ? 1 : 0;
