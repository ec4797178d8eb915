/** The core's WebAssembly, as gzip leaves it. cmake/script.cmake provides it. */
declare module "limner-core" {
    const packed: Uint8Array<ArrayBuffer>;
    export default packed;
}
