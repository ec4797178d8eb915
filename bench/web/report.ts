// Figures go to standard output, and progress to standard error.

export const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];

export const grouped = (value: number): string => Math.round(value).toLocaleString("en");

export function spread(values: number[], spell: (value: number) => string): string {
    return `${spell(Math.min(...values))} to ${spell(Math.max(...values))}`;
}

export function progress(what: string): void {
    console.error(`  ${what}`);
}

/** The first row is the heading. The first column is set left, and the others right. */
export function printTable(rows: string[][]): void {
    const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
    for (const row of rows)
        console.log(`  ${row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join("   ")}`);
}
