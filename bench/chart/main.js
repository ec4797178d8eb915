// Draws Limner's speed against its peers', from the benchmark's results, as bars that run rightwards if it is faster.
//   node bench/chart/main.js RESULTS_FOLDER CHART.svg
import fs from "node:fs";
import path from "node:path";

const [folder, chart] = process.argv.slice(2);

/** The parts that have peers, in the order shown. */
const prefixes = { sprites: "Desktop: ", game: "Desktop: ", lit: "Desktop: ", web: "Browser: " };

const width = 880;
const margin = 20;
const top = 88;
const lineHeight = 19;
const figuresAt = 450; // where the figures end
const tieAt = 540;
const doubling = 64; // the length of a bar for twice as fast
const [fewest, most] = [-1, 5]; // doublings

// It has a background of its own, since a page's theme need not be the system's.
const style = `
svg { font: 13px system-ui, sans-serif }
text { fill: #1f2328 } .page { fill: #fff } .quiet { fill: #59636e } line { stroke: #d1d9e0 } .tie { stroke: #1f2328 }
.faster { fill: #0969da } .slower { fill: #bc4c00 } .bold { font-weight: 600 }
@media (prefers-color-scheme: dark) {
text { fill: #f0f6fc } .page { fill: #0d1117 } .quiet { fill: #9198a1 } line { stroke: #3d444d } .tie { stroke: #f0f6fc }
.faster { fill: #4493f8 } .slower { fill: #f0883e }
}`;

function readScenes() {
    return Object.entries(prefixes)
        .flatMap(([part, prefix]) => {
            const file = path.join(folder, `${part}.json`);
            const scenes = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")).scenes : [];
            return scenes.map(({ name, ratios }) => ({
                name: prefix + name,
                ratios: ratios.filter(({ better }) => better === "higher"),
            }));
        })
        .filter(({ ratios }) => ratios.length > 0);
}

const escaped = (words) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function text(x, y, words, classes = "", anchor = "start") {
    return `<text x="${x}" y="${y}" class="${classes}" text-anchor="${anchor}">${escaped(words)}</text>`;
}

function drawRatio({ name, value }, y) {
    const length = Math.round(Math.min(Math.max(Math.log2(value), fewest), most) * doubling);
    const kind = value >= 1 ? "faster" : "slower";
    return [
        text(margin + 12, y, name),
        text(figuresAt, y, value.toFixed(value < 2 ? 2 : 1), `bold ${kind}`, "end"),
        `<rect class="${kind}" x="${tieAt + Math.min(length, 0)}" y="${y - 11}" width="${Math.abs(length)}" height="13"/>`,
    ];
}

function drawAxis(bottom) {
    const marks = [];
    for (let step = fewest; step <= most; ++step) {
        const x = tieAt + step * doubling;
        marks.push(`<line class="${step ? "" : "tie"}" x1="${x}" x2="${x}" y1="${top - 16}" y2="${bottom}"/>`);
        marks.push(text(x, top - 22, `${2 ** step}×`, step ? "quiet" : "bold", "middle"));
    }
    return marks;
}

function draw(scenes) {
    const marks = [];
    let y = top;
    for (const { name, ratios } of scenes) {
        marks.push(text(margin, y, name, "bold"));
        for (const ratio of ratios) marks.push(...drawRatio(ratio, (y += lineHeight)));
        y += lineHeight + 6;
    }
    const title = "Limner's speed against its peers'";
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
    console.error(`bench: there are no results in ${folder}; run scripts/bench first`);
    process.exit(1);
}
fs.writeFileSync(chart, draw(scenes));
console.error(`bench: wrote ${chart}`);
