// Draws each ratio of the benchmark's results that has a target, as a bar from that target: rightwards if it is better.
//   node bench/chart/main.js RESULTS_FOLDER CHART.svg
import fs from "node:fs";
import path from "node:path";

const [folder, chart] = process.argv.slice(2);

/** In the order shown. Any other part follows these. */
const leading = ["sprites", "blend", "game", "web", "instances", "static", "tenfold", "gpu"];
const prefixes = { web: "Browser: ", server: "Server: " };

const width = 880;
const margin = 20;
const top = 96;
const lineHeight = 19;
const figuresAt = 424; // where the measured figures end
const targetAt = 700;
const doubling = 48; // the length of a bar that is twice as good as its target
const reach = 3; // doublings each way

// It has a background of its own, since a page's theme need not be the system's.
const style = `
svg { font: 13px system-ui, sans-serif }
text { fill: #1f2328 } .page { fill: #fff } .quiet { fill: #59636e } line { stroke: #d1d9e0 } .target { stroke: #1f2328 }
.met { fill: #0969da } .missed { fill: #bc4c00 } .bold { font-weight: 600 }
@media (prefers-color-scheme: dark) {
text { fill: #f0f6fc } .page { fill: #0d1117 } .quiet { fill: #9198a1 } line { stroke: #3d444d } .target { stroke: #f0f6fc }
.met { fill: #4493f8 } .missed { fill: #f0883e }
}`;

function readScenes() {
    const files = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
    const rank = ({ part }) => (leading.includes(part) ? leading.indexOf(part) : leading.length);
    return files
        .sort()
        .map((name) => JSON.parse(fs.readFileSync(path.join(folder, name), "utf8")))
        .sort((a, b) => rank(a) - rank(b))
        .flatMap(({ part, scenes }) =>
            scenes.map(({ name, ratios, skipped }) => ({
                name: (prefixes[part] ?? "") + name,
                ratios: ratios.filter(({ target }) => target !== undefined),
                skipped,
            })),
        )
        .filter(({ ratios, skipped }) => ratios.length > 0 || skipped);
}

const escaped = (words) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const rounded = (value) => Number(value.toPrecision(3));

function text(x, y, words, classes = "", anchor = "start") {
    return `<text x="${x}" y="${y}" class="${classes}" text-anchor="${anchor}">${escaped(words)}</text>`;
}

function drawRatio({ name, value, target, better, met }, y) {
    const doublings = Math.log2(better === "higher" ? value / target : target / value);
    const length = Math.max(2, Math.round(Math.min(Math.abs(doublings), reach) * doubling));
    const verdict = met ? "met" : "missed";
    return [
        text(margin + 12, y, name),
        text(figuresAt, y, value < 100 ? value.toPrecision(3) : value.toFixed(0), `bold ${verdict}`, "end"),
        text(figuresAt + 10, y, `at ${better === "higher" ? "least" : "most"} ${rounded(target)}`, "quiet"),
        `<rect class="${verdict}" x="${met ? targetAt : targetAt - length}" y="${y - 11}" width="${length}" height="13"/>`,
        ...(met ? [] : [text(targetAt + 6, y, "missed", verdict)]),
    ];
}

function drawAxis(bottom) {
    const marks = [];
    for (let step = -reach; step <= reach; ++step) {
        const x = targetAt + step * doubling;
        const label = `${2 ** Math.abs(step)}×${Math.abs(step) === reach ? "+" : ""}`;
        marks.push(`<line class="${step ? "" : "target"}" x1="${x}" x2="${x}" y1="${top - 16}" y2="${bottom}"/>`);
        marks.push(text(x, top - 22, step ? label : "target", step ? "quiet" : "bold", "middle"));
    }
    return [
        ...marks,
        text(targetAt - doubling, top - 42, "worse", "missed", "end"),
        text(targetAt + doubling, top - 42, "better", "met"),
    ];
}

function draw(scenes) {
    const marks = [];
    let y = top;
    for (const { name, ratios, skipped } of scenes) {
        marks.push(text(margin, y, name, "bold"));
        if (skipped) marks.push(text(margin + 12, (y += lineHeight), "not measured", "quiet"));
        for (const ratio of ratios) marks.push(...drawRatio(ratio, (y += lineHeight)));
        y += lineHeight + 6;
    }
    const all = scenes.flatMap(({ ratios }) => ratios);
    const title = `Each ratio against its target: ${all.filter(({ met }) => met).length} of ${all.length} are met`;
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y}" viewBox="0 0 ${width} ${y}" role="img">`,
        `<title>${title}</title>`,
        `<style>${style}</style>`,
        `<rect class="page" width="${width}" height="${y}" rx="8"/>`,
        `<text x="${margin}" y="36" class="bold" font-size="17">${title}</text>`,
        ...drawAxis(y - lineHeight),
        ...marks,
        "</svg>\n",
    ].join("\n");
}

const scenes = readScenes();
if (scenes.length === 0) {
    console.error(`bench: there are no results with targets in ${folder}; run scripts/bench first`);
    process.exit(1);
}
fs.writeFileSync(chart, draw(scenes));
console.error(`bench: wrote ${chart}`);
