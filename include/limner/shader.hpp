#pragma once

#include <limner/color.hpp>
#include <limner/geometry.hpp>
#include <limner/image.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace limner {

struct Effects;
struct ShaderState;

/// A game's own GLSL ES 3.00, for a component, a layer or a camera. It is a shared handle, like Image. The source
/// defines `vec4 effect(vec2 uv)`, and reads what it is applied to with `picture(uv)`.
class Shader {
public:
    static constexpr int maxTextures = 7; ///< The most images that setTexture() may give one shader.

    /// An empty shader, which changes nothing.
    Shader() = default;
    /// A compile error is reported with `name` and the line. Display::loadShader() reads the source from a file.
    Shader(std::string_view source, std::string_view name);

    /// Sets a uniform: a float, int or bool; a vec2; a vec3 or vec4 from a colour; or any array, vector or matrix of
    /// floats.
    void set(std::string_view uniform, double value);
    void set(std::string_view uniform, Point value);
    void set(std::string_view uniform, Color value);
    void set(std::string_view uniform, std::span<const double> values);
    /// Sets a sampler2D. The image repeats.
    void setTexture(std::string_view uniform, Image image);

    /// The built-in effects that the cpu renderer applies in its place. There are none until they are set.
    Effects& fallback();
    /// Another shader with the same source, and uniforms of its own.
    Shader clone();

    explicit operator bool() const { return state_ != nullptr; }

    /// For the engine's own use.
    const std::shared_ptr<ShaderState>& internals() const { return state_; }

private:
    ShaderState& state();

    std::shared_ptr<ShaderState> state_;
};

} // namespace limner
