// The engine's API on the server.
export * from "../api/generated";
export { setReportHandler } from "../api";
