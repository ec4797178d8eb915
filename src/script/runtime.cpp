// Stand-ins for parts of the C++ runtime that would bring far more than limner.js needs of them. It is built without
// unwinding, which is a twelfth of the code: a throw becomes a JavaScript Error. See attempt() in js/limn/core.ts.
#include "report_printer.hpp"
#include "web/host.hpp"

#include <limner/report.hpp>

#include <exception>
#include <new>

namespace limner {

LIMNER_IMPORT(fail) void failInScript(const char* text, std::size_t size);

namespace {

/// Without a handler, `new` would trap, and say nothing of why.
[[maybe_unused]] const std::new_handler noHandler =
    std::set_new_handler([] { failInScript(outOfMemory, std::string_view(outOfMemory).size()); });

} // namespace

/// The script limits these together with its own reports.
void report(std::string_view message) {
    printError(printable(message));
}

#ifdef __wasm__
// A JavaScript Error passes through C++ without restoring the stack pointer, so the script does that. Emscripten has
// such functions too, but their names depend on its version.
LIMNER_EXPORT(saveStack) void* saveStack() {
    void* top;
    asm volatile(".globaltype __stack_pointer, i32\nglobal.get __stack_pointer\nlocal.set %0" : "=r"(top));
    return top;
}

LIMNER_EXPORT(restoreStack) void restoreStack(void* top) {
    asm volatile(".globaltype __stack_pointer, i32\nlocal.get %0\nglobal.set __stack_pointer" : : "r"(top));
}
#endif

} // namespace limner

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {

// Emscripten may define these two as well, so the linker's --wrap sends their calls here.
void* __wrap___cxa_allocate_exception(std::size_t size) noexcept {
    return ::operator new(size);
}

void __wrap___cxa_throw(void* thrown, void* /*type*/, void (* /*destructor*/)(void*)) {
    const std::string message = static_cast<const std::exception*>(thrown)->what();
    limner::failInScript(message.data(), message.size());
}

/// The library's own prints its reason, with all of printf.
[[noreturn]] void abort_message(const char* /*format*/, ...) {
    __builtin_trap();
}
}
#ifdef __wasm__
_LIBCPP_BEGIN_NAMESPACE_STD
/// A hash table's size. The library's own has a table of primes, and a sieve written out at length.
size_t __next_prime(size_t least) {
    for (size_t factor = 2; factor * factor <= least; ++factor)
        if (least % factor == 0) ++least, factor = 1;
    return least;
}
_LIBCPP_END_NAMESPACE_STD
#endif
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
