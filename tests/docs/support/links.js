// Links within the repository. Those to other sites are not followed.
import fs from "node:fs";
import path from "node:path";
import { root } from "../../web/support/browser.js";
import { problem, readPage } from "./pages.js";

export function checkLinks({ page, links }) {
    return links.flatMap((link) => {
        if (/^[a-z]+:/.test(link.target)) return [];
        const [file, anchor] = link.target.split("#").map(decodeURIComponent);
        const target = file ? path.join(path.dirname(page), file) : page;
        if (target.startsWith("..") || !fs.existsSync(path.join(root, target)))
            return problem(link, `there is no ${target}`);
        if (anchor && target.endsWith(".md") && !readPage(target).anchors.has(anchor))
            return problem(link, `${target} has no heading #${anchor}`);
        return [];
    });
}
