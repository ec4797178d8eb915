// The one member of Window that needs the render layer, which the platform may not use.
#include "gl/web_gl.hpp"
#include "window.hpp"

namespace limner {

void* Window::glFunction(const char* name) {
    return webGlFunction(name);
}

} // namespace limner
