#pragma once

#include <limner/effects.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace limner {

/// GLSL that a shader and its clones share.
struct ShaderSource {
    std::string name;
    std::string text;
    int version = 0; ///< Grows with each change of `text`.

    /// Takes text as an editor may have saved it.
    void setText(std::string_view saved);
};

/// The data behind a Shader.
struct ShaderState {
    struct Uniform {
        std::vector<float> numbers;
        bool isColor = false; ///< A vec3 may then leave out the alpha.
    };

    std::shared_ptr<ShaderSource> source; ///< Null if the shader has only a fallback.
    std::map<std::string, Uniform, std::less<>> uniforms;
    std::map<std::string, Image, std::less<>> textures;
    Effects fallback;
};

} // namespace limner
