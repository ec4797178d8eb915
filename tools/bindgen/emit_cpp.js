import { bareCppName, cppName } from "./types";
const fieldsOf = ({ members }) => members.filter((member) => member.kind === "field");
export class CppEmitter {
    api;
    /** The classes that cross by value, each with its two functions. */
    #copied = new Map();
    constructor(api) {
        this.api = api;
    }
    /** A handle is passed as itself, unless another type may stand for it. */
    #passesItself(type) {
        if (type.kind !== "class" || !type.indirection || !this.api.classes.has(type.declaration))
            return false;
        const { isHandle, conversions } = this.api.classOf(type);
        return isHandle && (conversions.length === 0 || this.api.isReference(type));
    }
    #need(type) {
        if ("item" in type)
            this.#need(type.item);
        if (type.kind === "variant")
            type.choices.forEach((choice) => this.#need(choice));
        if (type.kind === "function")
            [...type.parameters, type.result].forEach((each) => this.#need(each));
        const bound = type.kind === "class" ? this.api.classes.get(type.declaration) : undefined;
        if (!bound || this.#copied.has(bound))
            return;
        this.#copied.set(bound, []);
        this.#copied.set(bound, bound.isCopyable ? [this.#reader(bound), this.#writer(bound)] : []);
    }
    #take(type) {
        this.#need(type);
        if (!this.#passesItself(type))
            return `in.take<${bareCppName(type)}>()`;
        return `${type.indirection === "&" ? "*" : ""}in.object<${bareCppName(type)}>()`;
    }
    #reader(bound) {
        const name = bareCppName(bound.type);
        const conversions = bound.conversions.map(({ parameters: [{ type }] }, i) => {
            const value = this.#take(type);
            return `    if (tag == ${-1 - i}) return void(to = ${name}(${value}));\n`;
        });
        const fields = (bound.isHandle ? [] : fieldsOf(bound)).map(({ name: field, type }, i) => {
            this.#need(type);
            return `        case ${i + 1}: to.${field} = in.take<decltype(to.${field})>(); break;\n`;
        });
        const rest = bound.isHandle
            ? `    to = tag ? *objectAt<${name}>(tag) : ${name}();\n`
            : `    while (const int field = in.take<int>()) {\n        switch (field) {\n${fields.join("")}        }\n    }\n`;
        const tag = "    [[maybe_unused]] const int tag = in.take<int>();\n";
        return `void read(ArgumentReader& in, [[maybe_unused]] ${name}& to) {\n${tag}${conversions.join("")}${rest}}`;
    }
    #writer(bound) {
        const name = bareCppName(bound.type);
        const copy = `write(out, ${bound.isNullable ? "!from ? nullptr : " : ""}create<${name}>(from));`;
        const lines = bound.isHandle ? [copy] : fieldsOf(bound).map((field) => `write(out, from.${field.name});`);
        const head = `void write([[maybe_unused]] ResultWriter out, [[maybe_unused]] const ${name}& from)`;
        return `${head} {\n${lines.map((line) => `    ${line}\n`).join("")}}`;
    }
    #function({ name, self, parameters, result, body, namespace, gives }, index) {
        const lines = namespace ? [`using namespace ::limner::${namespace};`] : [];
        if (self)
            lines.push(`auto&& self = ${this.#take({ ...self.type, indirection: "&" })};`);
        const values = parameters.map(({ type, fallback }, i) => {
            const owned = this.#passesItself(type) ? cppName(type) : bareCppName(type);
            const usual = fallback === "{}" ? `${owned}{}` : `static_cast<${owned}>(${fallback})`;
            lines.push(`auto&& a${i} = ${fallback ? `!in.take<bool>() ? ${usual} : ` : ""}${this.#take(type)};`);
            return this.#passesItself(type) ? `a${i}` : `std::move(a${i})`;
        });
        this.#need(result);
        const call = body(values);
        const results = {
            new: `write(ResultWriter(), ${call});`,
            member: `write(ResultWriter(), &${call});`,
            elements: `writeAddresses(ResultWriter(), ${call});`,
            bits: `writeBits(ResultWriter(), ${call});`,
        };
        const usual = result.kind === "void" ? `${call};` : `writeResult<decltype((${call}))>(ResultWriter(), ${call});`;
        lines.push(gives ? results[gives] : usual);
        const text = lines.map((line) => `    ${line}\n`).join("");
        return `// ${name}\nvoid call${index}([[maybe_unused]] ArgumentReader& in) {\n${text}}\n`;
    }
    /** The offsets that the TypeScript reads, checked by the compiler that builds the module. */
    #checks() {
        return [...this.api.classes.values()].flatMap((bound) => (bound.isHandle ? fieldsOf(bound) : []).flatMap(({ name }) => {
            const { offset, bit } = bound.layout.fields.get(name) ?? {};
            const check = `static_assert(offsetof(${bareCppName(bound.type)}, ${name}) == ${offset});`;
            return bit === undefined ? [check] : [];
        }));
    }
    #components() {
        const classes = [...this.api.classes.values()];
        const component = classes.find(({ declaration }) => declaration.name === "Component");
        const types = classes
            .filter(({ layout }) => layout.bases.has("Component"))
            .map(({ type }) => bareCppName(type));
        const fields = fieldsOf(component)
            .filter(({ type }) => type.kind === "number" && /double|float/.test(type.name))
            .map(({ name }) => `    if (name == "${name}") return &ComponentFields::${name};\n`);
        return `std::vector<const std::type_info*> componentTypes() {
    return {${types.map((type) => `&typeid(${type})`).join(", ")}};
}

std::optional<NumberField> numberFieldNamed(std::string_view name) {
${fields.join("")}    return std::nullopt;
}`;
    }
    emit(calls, headers) {
        const functions = calls.map((call, index) => this.#function(call, index));
        const copied = [...this.#copied.values()].flat();
        return `// Generated by tools/bindgen. Do not edit.

${headers.map((header) => `#include "${header}"`).join("\n")}

#pragma clang diagnostic ignored "-Winvalid-offsetof"

${this.#checks().join("\n")}

namespace limner::script {

${copied.map((definition) => `${definition.slice(0, definition.indexOf(" {\n"))};`).join("\n")}

${copied.join("\n\n")}

${this.#components()}

namespace {

${functions.join("\n")}
} // namespace

void dispatch(std::size_t index, ArgumentReader& in) {
    static constexpr void (*calls[])(ArgumentReader&) = {${calls.map((_, index) => `call${index}`).join(", ")}};
    calls[index](in);
}

} // namespace limner::script
`;
    }
}
