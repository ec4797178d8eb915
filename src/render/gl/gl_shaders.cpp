#include "gl/gl_shaders.hpp"

#include "saturated.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <array>

namespace limner {
namespace {

/// How many numbers one of that type takes, or 0 if Shader::set() cannot give it.
int numbersIn(GLenum type) {
    switch (type) {
    case GL_INT:
    case GL_BOOL:
    case GL_FLOAT: return 1;
    case GL_FLOAT_VEC2: return 2;
    case GL_FLOAT_VEC3: return 3;
    case GL_FLOAT_VEC4:
    case GL_FLOAT_MAT2: return 4;
    case GL_FLOAT_MAT3: return 9;
    case GL_FLOAT_MAT4: return 16;
    default: return 0;
    }
}

} // namespace

std::string describeCompileErrors(std::string_view log, std::string_view name) {
    // Drivers start an error with "0:12(5): " (Mesa), "ERROR: 0:12: " (ANGLE, AMD, Intel) or "0(12) : " (NVIDIA).
    std::string errors;
    for (std::string_view rest = log; !rest.empty();) {
        std::string_view line = trimmed(takeUntil(rest, "\n"));
        if (line.starts_with("ERROR: ")) line.remove_prefix(7);
        if (!line.starts_with("0:") && !line.starts_with("0(")) continue;
        line.remove_prefix(2);
        const std::string_view number = line.substr(0, line.find_first_not_of("0123456789"));
        takeUntil(line, ":");
        errors += (errors.empty() ? "" : "; ") + std::string(name) + ":" + std::string(number) + ": ";
        errors += trimmed(line);
    }
    return errors.empty() ? std::string(name) + ": " + std::string(trimmed(log)) : errors;
}

void GlShaders::compile(const ShaderSource& source, Compiled& to) const try {
    to.version = source.version;
    const GlProgram program = buildProgram(gl_, source.text);
    if (to.program.name) gl_.DeleteProgram(to.program.name);
    to.program = program;
    to.uniforms.clear();

    GLint count = 0;
    gl_.GetProgramiv(program.name, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i) {
        std::array<char, 256> text{};
        Uniform uniform{};
        gl_.GetActiveUniform(program.name, i, text.size(), nullptr, &uniform.count, &uniform.type, text.data());
        uniform.name = text.data();
        uniform.location = gl_.GetUniformLocation(program.name, text.data());
        if (uniform.name.ends_with("[0]")) uniform.name.resize(uniform.name.size() - 3);
        if (!uniform.name.starts_with("limner_")) to.uniforms.push_back(std::move(uniform));
    }
} catch (const Error& error) {
    const bool hasEffect = source.text.find("effect") != std::string::npos;
    report("a shader did not compile: " + (hasEffect ? describeCompileErrors(error.what(), source.name)
                                                     : source.name + " must define vec4 effect(vec2 uv)"));
}

GlShaders::Compiled& GlShaders::compiledFor(const std::shared_ptr<ShaderSource>& source) {
    const auto known = std::find_if(compiled_.begin(), compiled_.end(),
                                    [&](const Compiled& each) { return each.source.lock() == source; });
    if (known != compiled_.end()) return *known;
    std::erase_if(compiled_, [this](const Compiled& each) {
        if (each.source.expired() && each.program.name) gl_.DeleteProgram(each.program.name);
        return each.source.expired();
    });
    return compiled_.emplace_back(Compiled{source});
}

const GlProgram* GlShaders::use(const Shading& shading) {
    const ShaderSource& source = *shading.shader->source;
    Compiled& compiled = compiledFor(shading.shader->source);
    if (compiled.version != source.version) compile(source, compiled);
    if (!compiled.program.name) return nullptr;

    gl_.UseProgram(compiled.program.name);
    GLint unit = 0; // the first holds the picture
    for (const Uniform& uniform : compiled.uniforms) {
        if (uniform.type == GL_SAMPLER_2D)
            setTexture(uniform, shading, ++unit);
        else
            setNumbers(uniform, shading);
    }
    gl_.ActiveTexture(GL_TEXTURE0);
    return &compiled.program;
}

void GlShaders::setTexture(const Uniform& uniform, const Shading& shading, GLint unit) const {
    const auto& textures = shading.shader->textures;
    const auto given = textures.find(uniform.name);
    const int page = given == textures.end() ? -1 : shading.pages[std::distance(textures.begin(), given)];
    gl_.Uniform1i(uniform.location, unit);
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    if (page < 0)
        gl_.BindTexture(GL_TEXTURE_2D, 0);
    else
        textures_.bind(page, GL_LINEAR, GL_REPEAT);
}

void GlShaders::setNumbers(const Uniform& uniform, const Shading& shading) {
    // Clones share the program, so what this one has not set must be zeroed.
    const bool isWhole = uniform.type == GL_INT || uniform.type == GL_BOOL;
    const std::size_t each = isWhole && uniform.count > 1 ? 0 : numbersIn(uniform.type);
    numbers_.assign(std::max<std::size_t>(each * uniform.count, 1), 0);
    const auto given = shading.shader->uniforms.find(uniform.name);
    if (given != shading.shader->uniforms.end()) {
        const auto& [values, isColor] = given->second;
        const std::size_t count = isColor && each == 3 ? 3 : values.size();
        if (each > 0 && count % each == 0 && count <= numbers_.size())
            std::copy_n(values.begin(), count, numbers_.begin());
        else
            report("the uniform " + inQuotes(uniform.name) + " of the shader " +
                   inQuotes(shading.shader->source->name) + " was given " + std::to_string(count) + " numbers; " +
                   (each > 0 ? "expected " + std::to_string(numbers_.size()) : "its type cannot be set"));
    } else if (uniform.name == "time") {
        numbers_[0] = shading.time;
    }

    const GLint at = uniform.location;
    const float* numbers = numbers_.data();
    switch (uniform.type) {
    case GL_INT:
    case GL_BOOL: return gl_.Uniform1i(at, saturated<int>(numbers[0]));
    case GL_FLOAT: return gl_.Uniform1fv(at, uniform.count, numbers);
    case GL_FLOAT_VEC2: return gl_.Uniform2fv(at, uniform.count, numbers);
    case GL_FLOAT_VEC3: return gl_.Uniform3fv(at, uniform.count, numbers);
    case GL_FLOAT_VEC4: return gl_.Uniform4fv(at, uniform.count, numbers);
    case GL_FLOAT_MAT2: return gl_.UniformMatrix2fv(at, uniform.count, GL_FALSE, numbers);
    case GL_FLOAT_MAT3: return gl_.UniformMatrix3fv(at, uniform.count, GL_FALSE, numbers);
    case GL_FLOAT_MAT4: return gl_.UniformMatrix4fv(at, uniform.count, GL_FALSE, numbers);
    default: break;
    }
}

} // namespace limner
