/** The WebAssembly of src/script/net, which cmake/script.cmake provides. */
declare module "limner-net-core" {
    const code: Uint8Array<ArrayBuffer>;
    export default code;
}
