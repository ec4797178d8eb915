// The engine's API in a page.
export * from "../api/generated";
export { setReportHandler } from "../api";
export { imageFrom } from "../browser/display";
export { reload, test } from "../dev";
