/** The core's WebAssembly. cmake/script.cmake provides it: as it is for the module, and packed for the script. */
declare module "limner-core" {
    const code: Uint8Array<ArrayBuffer>;
    export default code;
}
