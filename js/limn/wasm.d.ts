/** The core and what unpacks it, in base 64. js/tools/pack.ts makes it. */
declare module "limner-core" {
    export const packer: string;
    export const packed: string;
    export const size: number;
}
