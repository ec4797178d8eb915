// The public names of include/limner, as Clang sees them.
import fs from "node:fs";
import path from "node:path";
import { root } from "../../web/support/browser.js";
import { attempt } from "./bench.js";

const scopes = ["NamespaceDecl", "CXXRecordDecl", "EnumDecl"];
const leaves = ["FunctionDecl", "CXXMethodDecl", "FieldDecl", "VarDecl", "EnumConstantDecl", "TypeAliasDecl"];

const parts = (node, kind) => (node.inner ?? []).filter((part) => part.kind === kind);
const isEnginesOwn = (node) => JSON.stringify(parts(node, "FullComment")).includes("For the engine's own use");
/** A template's own declaration comes before its specialisations. */
const plain = (node) =>
    node.kind.endsWith("TemplateDecl") ? node.inner?.find(({ kind }) => [...scopes, ...leaves].includes(kind)) : node;

function isNamed({ kind, name, isImplicit, completeDefinition }) {
    if (!name || isImplicit || /^operator\b/.test(name)) return false;
    return kind === "CXXRecordDecl" ? completeDefinition : [...scopes, ...leaves].includes(kind);
}

/** Adds a scope's public members to `owner`. `types` has each class so far, for those that derive from it. */
function collect(node, owner, types) {
    let isPublic = node.tagUsed !== "class";
    const enginesOwn = [];
    for (const outer of node.inner ?? []) {
        if (outer.kind === "AccessSpecDecl") isPublic = outer.access === "public";
        const inner = outer.kind && plain(outer);
        if (!isPublic || !inner || !isNamed(inner) || parts(inner, "OverrideAttr").length > 0) continue;
        if (isEnginesOwn(outer) || isEnginesOwn(inner)) enginesOwn.push(inner.name);

        const member = owner.members.get(inner.name) ?? { members: new Map(), bases: [] };
        owner.members.set(inner.name, member);
        for (const { access, type } of inner.bases ?? []) {
            const base = types.get(type.qualType.replace(/<.*/, "").split("::").at(-1));
            if (base && access === "public") member.bases.push(base);
        }
        if (inner.kind === "CXXRecordDecl") types.set(inner.name, member);
        if (scopes.includes(inner.kind)) collect(inner, member, types);
    }
    for (const name of enginesOwn) owner.members.delete(name); // with its overloads
}

/** A tree of {members, bases}, from `namespace limner` down. */
export async function cppNames() {
    const headers = fs.readdirSync(path.join(root, "include"), { recursive: true }).filter((it) => it.endsWith(".hpp"));
    const { ok, stdout, stderr } = await attempt("clang++-19", [
        ...["-std=c++20", "-fsyntax-only", `-I${root}/include`, ...headers.flatMap((name) => ["-include", name])],
        ...["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=limner", "-xc++", "/dev/null"],
    ]);
    if (!ok) throw new Error(stderr);

    const top = { members: new Map(), bases: [] };
    const types = new Map();
    for (const node of JSON.parse(`[${stdout.replace(/^\{/gm, ",{").slice(1)}]`))
        if (node.kind === "NamespaceDecl" && node.name === "limner") collect(node, top, types);
    return top;
}
