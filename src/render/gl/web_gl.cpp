#include "gl/web_gl.hpp"

#include "web/host.hpp"

#include <type_traits>

namespace limner {
namespace webgl {

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration
#define LIMNER_GL_IMPORT(Type, Name) LIMNER_IMPORT_FROM(gl, Name) std::remove_pointer_t<Type> Name;
LIMNER_GL_FUNCTIONS(LIMNER_GL_IMPORT) // NOLINT(readability-identifier-naming): they are OpenGL's names
#undef LIMNER_GL_IMPORT

} // namespace webgl

namespace {

/// The import cannot allocate, so it returns the size of a reply instead of an address.
const GLubyte* glString(GLenum what) {
    static std::string text;
    text = host::takeReply(reinterpret_cast<std::intptr_t>(webgl::GetString(what)));
    return reinterpret_cast<const GLubyte*>(text.c_str());
}

} // namespace

void* webGlFunction(const char* name) {
    const std::string_view wanted = name;
    if (wanted == "glGetString") return reinterpret_cast<void*>(glString);
#define LIMNER_GL_MATCH(Type, Name)                                                                                    \
    if (wanted == "gl" #Name) return reinterpret_cast<void*>(webgl::Name);
    LIMNER_GL_FUNCTIONS(LIMNER_GL_MATCH)
#undef LIMNER_GL_MATCH
    return nullptr;
}

} // namespace limner
