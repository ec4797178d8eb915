// What counts as a component.
import { Component } from "./generated/bindings";
import { isKind, type Kind, kinds } from "./handle";

/** One of Limn's dialect counts, though it has another class. */
export const isComponent = (value: unknown): value is Component => isKind(value, kinds.get(Component) as Kind);
