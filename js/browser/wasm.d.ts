/** The core's WebAssembly, as core_text.ts writes it. cmake/script.cmake provides it. */
declare module "limner-core" {
    const text: string;
    export default text;
}
