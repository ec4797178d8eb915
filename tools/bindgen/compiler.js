// Asks Clang what only it knows: the AST, where fields lie, and what constants are.
import { execFileSync } from "node:child_process";
export class Compiler {
    command;
    headers;
    /** `command` is the compiler and its flags, and `headers` are included before each source. */
    constructor(command, headers) {
        this.command = command;
        this.headers = headers;
    }
    run(source, ...flags) {
        const [program, ...own] = this.command;
        const input = this.headers.map((header) => `#include "${header}"\n`).join("") + source;
        return execFileSync(program, [...own, "-std=c++20", ...flags, "-xc++", "-"], {
            input,
            encoding: "utf8",
            maxBuffer: 2 ** 30,
        });
    }
}
function parseLayout(dump) {
    const layout = { fields: new Map(), bases: new Map() };
    let fieldDepth = Infinity; // what is indented more than a field is a part of it
    for (const [, offset, bit, indent, text] of dump.matchAll(/^ *(\d+)(?::(\d+)-\d+)? \| ( +)(.*)$/gm)) {
        if (indent.length > fieldDepth)
            continue;
        const base = /(\w+)(<.*>)? \((primary )?base\)/.exec(text)?.[1];
        const name = /\w+(?=( \(empty\))?$)/.exec(text)?.[0];
        fieldDepth = base ? Infinity : indent.length;
        if (base)
            layout.bases.set(base, Number(offset));
        else if (name)
            layout.fields.set(name, { offset: Number(offset), bit: bit ? Number(bit) : undefined });
    }
    return layout;
}
/** The layout of each class, which Clang dumps inside a struct that derives from it or holds it. */
export function readLayouts(compiler, classes) {
    const probes = classes.map((name, i) => `struct Probe${i} : ${name} {}; static_assert(sizeof(Probe${i}) > 0);\n`);
    const dumps = compiler.run(probes.join(""), "-fsyntax-only", "-Xclang", "-fdump-record-layouts").split("***");
    return classes.map((_, i) => parseLayout(dumps.find((dump) => new RegExp(`\\| struct Probe${i}\\b`).test(dump))));
}
/** The values of constant expressions. */
export function evaluate(compiler, expressions) {
    const items = expressions.map((expression) => `__builtin_bit_cast(long long, static_cast<double>(${expression}))`);
    const source = `extern "C" { long long probedValues[] = {${items.join(",\n")}, 1}; }`;
    const [line] = /^@probedValues.*/m.exec(compiler.run(source, "-S", "-emit-llvm", "-o", "-"));
    const bits = Array.from(line.matchAll(/i64 (-?\d+)/g), ([, digits]) => BigInt(digits));
    return [...new Float64Array(BigInt64Array.from(bits).buffer)].slice(0, -1);
}
