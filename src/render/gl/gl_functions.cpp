#include "gl/gl_functions.hpp"

#include "strings.hpp"

namespace limner {

GlFunctions::GlFunctions(GlLoader load) {
    const auto find = [load]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(load(name));
        if (!function) throw Error(std::string("the driver lacks ") + name);
    };
#define LIMNER_GL_FIND(Type, Name) find(Name, "gl" #Name);
    LIMNER_GL_FUNCTIONS(LIMNER_GL_FIND)
#undef LIMNER_GL_FIND
}

} // namespace limner
