// What a Display needs of the browser beyond the platform layer, be it a C++ game's or a script's.

#include "display_parts.hpp"
#include "gl/web_gl.hpp"
#include "web/host.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT_FROM(env, getentropy) int fillRandomly(void* buffer, std::size_t length);

} // namespace host

/// What std::random_device reads. Emscripten 3.1.69's own aborts.
extern "C" int getentropy(void* buffer, std::size_t length) {
    return host::fillRandomly(buffer, length);
}

// It is here because it needs the render layer, which the platform layer may not use.
void* Window::glFunction(const char* name) {
    return webGlFunction(name);
}

// A page has no exit status for anybody to check.
void expectGameStart(const char* /*program*/) {}
void noteGameStart() {}

} // namespace limner
