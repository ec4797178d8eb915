/** The core, packed and in base 64. cmake/script.cmake provides it. */
declare module "limner-core" {
    const packed: string;
    export default packed;
}
