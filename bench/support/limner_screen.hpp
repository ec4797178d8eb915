#pragma once

#include "contender.hpp"

#include <limner/display.hpp>

#include <array>
#include <stdexcept>

/// A Display without vsync, whose frames the benchmark asks for.
class LimnerScreen : public limner::Display {
public:
    LimnerScreen(const Contender& flags, int width, int height)
        : Display({.width = width,
                   .height = height,
                   .renderer = rendererNamed(flags.renderer),
                   .headless = flags.headless,
                   .seed = flags.seed},
                  hurried.size(), hurried.data()) {}

    void show(const std::string& path, const limner::Update& update = {}) {
        if (!frame(deltaTime(), update) || (!path.empty() && !screenshot(path)))
            throw std::runtime_error("the game stopped");
    }

private:
    /// This flag is what turns vsync off. Only run() heeds its number.
    static constexpr std::array hurried{"bench", "--frames", "1"};

    static limner::Renderer rendererNamed(const std::string& name) {
        if (name == "gl") return limner::Renderer::Gl;
        if (name == "cpu" || name.empty()) return limner::Renderer::Cpu;
        throw std::runtime_error("--renderer is \"" + name + "\"; expected cpu or gl");
    }
};
