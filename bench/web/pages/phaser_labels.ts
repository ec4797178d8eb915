// The labels as Text, which draws each on a canvas of its own, or as BitmapText, which Phaser advises for text that
// changes. The bitmap font is made here from the same typeface.
import Phaser from "phaser";
import { offerGame } from "../game/player";
// prettier-ignore
import {
    background, clock, columnWidth, count, family, fontSize, height, ink, lineHeight, messageOf, placeOf, width,
    wrapWidth,
} from "../labels/messages";
import { takeFrames } from "../scenes/frames";
import { forPhaser, startPhaser } from "../scenes/phaser";
import { query } from "../scenes/stage";

const font = `${fontSize}px "${family}"`;
const codes = Array.from({ length: 95 }, (_, i) => 32 + i);
const [cell, base] = [{ width: 8, height: 13 }, 10];

function drawGlyphs(): OffscreenCanvas {
    const sheet = new OffscreenCanvas(cell.width * codes.length, cell.height);
    const context = Object.assign(sheet.getContext("2d") as OffscreenCanvasRenderingContext2D, {
        font,
        fillStyle: ink,
    });
    codes.forEach((code, i) => context.fillText(String.fromCharCode(code), i * cell.width, base));
    return sheet;
}

const glyphs = await forPhaser(drawGlyphs());

function addBitmapFont(scene: Phaser.Scene): void {
    const chars = codes.map(
        (code, i) => `<char id="${code}" x="${i * cell.width}" y="0" width="${code > 32 ? cell.width : 0}"
            height="${code > 32 ? cell.height : 0}" xoffset="0" yoffset="0" xadvance="0"/>`,
    );
    const xml = `<font><info face="" size="${fontSize}"/><common lineHeight="${lineHeight}"/>${chars.join("")}</font>`;
    scene.textures.addImage("glyphs", glyphs);
    scene.cache.xml.add("glyphs", new DOMParser().parseFromString(xml, "text/xml"));
    Phaser.GameObjects.BitmapText.ParseFromAtlas(scene, "glyphs", "glyphs", "__BASE", "glyphs");
    // The parser takes only whole numbers.
    for (const code of codes) scene.cache.bitmapFont.get("glyphs").data.chars[code].xAdvance = columnWidth;
}

interface Label {
    setText(text: string): unknown;
    lineCount(): number;
}

function addBitmapText(scene: Phaser.Scene, x: number, y: number): Label {
    const label = scene.add.bitmapText(x, y - 1, "glyphs").setMaxWidth(wrapWidth);
    return { setText: (text) => label.setText(text), lineCount: () => label.getTextBounds().lines.lengths.length };
}

function addText(scene: Phaser.Scene, x: number, y: number): Label {
    const metrics = { ascent: base, descent: lineHeight - base, fontSize: lineHeight };
    const label = scene.add.text(x, y - 1, "", { font, color: ink, metrics, wordWrap: { width: wrapWidth } });
    return { setText: (text) => label.setText(text), lineCount: () => label.getWrappedText().length };
}

const runFrame = takeFrames();

function create(this: Phaser.Scene): void {
    addBitmapFont(this);
    const add = query.get("variant") === "bitmap" ? addBitmapText : addText;
    const labels = Array.from({ length: count }, (_, i) => add(this, placeOf(i).x, placeOf(i).y));
    clearInterval(booting);
    offerGame({
        get tick() {
            return clock.tick;
        },
        get hits() {
            return labels.reduce((lines, label) => lines + label.lineCount(), 0);
        },
        skip: () => ++clock.tick,
        frame() {
            ++clock.tick;
            labels.forEach((label, i) => label.setText(messageOf(i)));
            runFrame();
        },
    });
}

const booting = setInterval(runFrame, 10);
startPhaser({ width, height, backgroundColor: background, pixelArt: true, scene: { create } });
