// The engine's API in a page.
export * from "../api/generated";
export { setReportHandler } from "../api";
export type { ComponentClass, Tween } from "../api/shims";
export { imageFrom } from "../browser/display";
export { reload, test, type Test, type TestOptions } from "../dev";
