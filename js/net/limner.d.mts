// The engine's ES module, which lies beside this one when they are built.
export * from "../limn/index";
