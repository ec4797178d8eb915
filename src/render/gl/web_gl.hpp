#pragma once

#include "gl/gl_functions.hpp"

namespace limner {

/// The GlLoader of a browser. The functions are those of js/host/gl.ts.
void* webGlFunction(const char* name);

} // namespace limner
