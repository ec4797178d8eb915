#pragma once

#include "gl/gl_program.hpp"
#include "gl/gl_textures.hpp"
#include "shader_state.hpp"

#include <memory>
#include <string>
#include <vector>

namespace limner {

/// A driver's log of a failed compile, as one line in which each error starts with `name:line:`.
std::string describeCompileErrors(std::string_view log, std::string_view name);

/// The programs of a game's own shaders. Each is compiled when it is first used, and again when its source changes.
class GlShaders {
public:
    /// Both must outlive it.
    GlShaders(const GlFunctions& gl, const GlTextures& textures) : gl_(gl), textures_(textures) {}

    /// Makes the program current, with its uniforms and textures. A source that does not compile is reported, and the
    /// last one that did is used. Null if none ever did.
    const GlProgram* use(const Shading& shading);

private:
    struct Uniform {
        std::string name;
        GLint location;
        GLenum type;
        GLint count;
    };
    struct Compiled {
        std::weak_ptr<const ShaderSource> source;
        int version = 0;
        GlProgram program{};
        std::vector<Uniform> uniforms{};
    };

    Compiled& compiledFor(const std::shared_ptr<ShaderSource>& source);
    void compile(const ShaderSource& source, Compiled& to) const;
    void setNumbers(const Uniform& uniform, const Shading& shading);
    void setTexture(const Uniform& uniform, const Shading& shading, GLint unit) const;

    const GlFunctions& gl_;
    const GlTextures& textures_;
    std::vector<Compiled> compiled_;
    std::vector<float> numbers_; // scratch memory
};

} // namespace limner
