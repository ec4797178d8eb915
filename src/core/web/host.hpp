#pragma once

#include <cstddef>
#include <string>

// How WebAssembly and the TypeScript in js/ call each other. Only numbers and addresses cross. The linters read this
// code as native, where the marks mean nothing.
#ifdef __wasm__
#define LIMNER_IMPORT_FROM(from, name) __attribute__((import_module(#from), import_name(#name)))
#define LIMNER_EXPORT(name) __attribute__((used, export_name(#name)))
#else
#define LIMNER_IMPORT_FROM(from, name)
#define LIMNER_EXPORT(name)
#endif
#define LIMNER_IMPORT(name) LIMNER_IMPORT_FROM(limner, name)

namespace limner::host {

/// Copies all that the last import answered with, for a caller that knows how much that is.
LIMNER_IMPORT(copyReply) void copyReply(char* to);

/// The bytes that the last import answered with, given what it returned: their count. See reply() in js/host/memory.ts.
std::string takeReply(std::ptrdiff_t size);

/// The same, for an import that may refuse. It then returns less than 0, and this throws an Error with its reason.
std::string takeReplyOrThrow(std::ptrdiff_t size);

} // namespace limner::host
