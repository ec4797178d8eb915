// Run by cmake/script.cmake: writes the module "limner-core", given the packer, the core and where it goes.
/// <reference types="node" />
import { readFileSync, writeFileSync } from "node:fs";
import { mostBytes, transcode } from "../limn/unpack";

const [packerPath, corePath, outputPath] = process.argv.slice(2);
const packer = readFileSync(packerPath);
const core = readFileSync(corePath);
if (core.length > mostBytes) throw Error(`${corePath} is past the packer's limit of ${mostBytes} bytes`);

const packed = Buffer.from(transcode(packer, core));
if (!core.equals(transcode(packer, packed, core.length))) throw Error(`${corePath} did not unpack as it was`);
writeFileSync(outputPath, JSON.stringify({ packer: packer.toString("base64"), packed: packed.toString("base64"), size: core.length }));
