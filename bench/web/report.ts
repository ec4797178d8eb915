// Figures go to standard output, and progress to standard error.
import { existsSync } from "node:fs";
import fs from "node:fs/promises";

export interface Row {
    name: string;
    ours: boolean;
    median: number;
    least: number;
    most: number;
    /** Of single frames, in milliseconds. */
    p99?: number;
    /** Frames a second that reached the screen. */
    presented?: number;
    peakBytes?: number;
    pictureDifference?: number;
}

export interface Ratio {
    name: string;
    value: number;
    better: "higher" | "lower";
}

export interface Scene {
    name: string;
    unit: string;
    rows: Row[];
    ratios: Ratio[];
}

export const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

export const percentile99 = (values: number[]): number =>
    [...values].sort((a, b) => a - b)[Math.ceil(0.99 * values.length) - 1];

/** Of a figure from each round. */
export function rowOf(name: string, ours: boolean, values: number[]): Row {
    return { name, ours, median: median(values), least: Math.min(...values), most: Math.max(...values) };
}

/** It is printed too. */
export function ratioOf(name: string, value: number, better: Ratio["better"]): Ratio {
    console.log(`  ${name}: ${value.toFixed(2)}`);
    return { name, value, better };
}

/** A run of only some scenes keeps the earlier figures of the others, since the chart is drawn from this file. */
export async function writeResults(part: string, measured: Scene[], isWhole: boolean): Promise<void> {
    const file = `build/results/${part}.json`;
    const earlier: Scene[] = !isWhole && existsSync(file) ? JSON.parse(await fs.readFile(file, "utf8")).scenes : [];
    const scenes = [...new Map([...earlier, ...measured].map((scene) => [scene.name, scene])).values()];
    await fs.mkdir("build/results", { recursive: true });
    await fs.writeFile(file, `${JSON.stringify({ part, scenes }, null, 2)}\n`);
}

export const grouped = (value: number): string => Math.round(value).toLocaleString("en");

export function progress(what: string): void {
    console.error(`  ${what}`);
}

/** The first row is the heading. The first column is set left, and the others right. */
export function printTable(rows: string[][]): void {
    const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
    for (const row of rows)
        console.log(`  ${row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join("   ")}`);
}
