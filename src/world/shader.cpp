#include <limner/shader.hpp>

#include "shader_state.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <array>
#include <cctype>

namespace limner {
namespace {

bool hasIdentifier(std::string_view source, std::string_view name) {
    const auto isLetterAt = [&](std::size_t i) {
        return i < source.size() && (std::isalnum(static_cast<unsigned char>(source[i])) || source[i] == '_');
    };
    for (std::size_t at = source.find(name); at != std::string_view::npos; at = source.find(name, at + 1))
        if (!isLetterAt(at - 1) && !isLetterAt(at + name.size())) return true;
    return false;
}

/// The value of that name, which is made if it is new. A name that the source lacks is reported on either renderer.
template <class Map>
auto& valueFor(const ShaderState& state, Map& values, std::string_view name) {
    if (const auto known = values.find(name); known != values.end()) return known->second;
    if (state.source && !hasIdentifier(state.source->text, name))
        report("the shader " + inQuotes(state.source->name) + " has no uniform named " + inQuotes(name));
    return values[std::string(name)];
}

} // namespace

void ShaderSource::setText(std::string_view saved) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    text = saved.substr(saved.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    // Outside a comment GLSL has only ASCII, and inside one some drivers refuse anything else.
    std::replace_if(text.begin(), text.end(), [](char c) { return c == 0 || (c & 0x80) != 0; }, ' ');
    ++version;
}

Shader::Shader(std::string_view source, std::string_view name) {
    const auto& made = state().source = std::make_shared<ShaderSource>();
    made->name = name;
    made->setText(source);
}

ShaderState& Shader::state() {
    if (!state_) state_ = std::make_shared<ShaderState>();
    return *state_;
}

void Shader::set(std::string_view uniform, std::span<const double> values) {
    ShaderState::Uniform& kept = valueFor(state(), state().uniforms, uniform);
    kept.numbers.clear();
    for (const double value : values) kept.numbers.push_back(static_cast<float>(std::clamp(value, -1e30, 1e30)));
    kept.isColor = false;
}

void Shader::set(std::string_view uniform, double value) {
    set(uniform, std::array{value});
}

void Shader::set(std::string_view uniform, Point value) {
    set(uniform, std::array{value.x, value.y});
}

void Shader::set(std::string_view uniform, Color value) {
    set(uniform, std::array{value.r / 255.0, value.g / 255.0, value.b / 255.0, value.a / 255.0});
    valueFor(state(), state().uniforms, uniform).isColor = true;
}

void Shader::setTexture(std::string_view uniform, Image image) {
    auto& textures = state().textures;
    if (textures.size() == maxTextures && !textures.contains(uniform))
        return report("setTexture(" + inQuotes(uniform) + ") did nothing: a shader has at most 7 textures");
    valueFor(state(), textures, uniform) = std::move(image);
}

Effects& Shader::fallback() {
    return state().fallback;
}

Shader Shader::clone() {
    Shader other;
    other.state() = state();
    return other;
}

} // namespace limner
