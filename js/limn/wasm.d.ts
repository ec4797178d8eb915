/** The core, and what unpacks it. js/tools/pack.ts makes it. */
declare module "limner-core" {
    export const packer: number[];
    export const packed: string;
    export const size: number;
}
