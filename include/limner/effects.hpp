#pragma once

#include <limner/color.hpp>
#include <limner/geometry.hpp>
#include <limner/ref.hpp>
#include <limner/shader.hpp>

namespace limner {

/// What is done to the picture of a camera, a layer or the whole display, in the order of these fields. Each is off,
/// and costs nothing, until it is set. Lengths are in the canvas's pixels.
struct Effects {
    static constexpr int maxBlur = 256; ///< The largest `blur` and `bloomRadius`.

    double wave = 0; ///< How far the picture sways, as under water.
    double waveLength = 64;
    double waveSpeed = 1; ///< Cycles a second.
    double ripple = 0;    ///< How far a ring bends the picture, as a shock wave does.
    Point rippleCenter{}; ///< In the world.
    double rippleRadius = 0;
    double rippleWidth = 32;

    double pixelate = 0; ///< The side of each block.
    double blur = 0;     ///< The radius of a Gaussian blur, as in CSS.

    double bloom = 0;            ///< How strongly bright things glow, from 0 to 4.
    double bloomThreshold = 0.6; ///< How bright a channel must be to glow, from 0 to 1.
    double bloomRadius = 8;

    double brightness = 1; ///< These three are factors, as in CSS.
    double contrast = 1;
    double saturation = 1;
    double hue = 0;              ///< Turns every hue by so many degrees.
    Color tint = Color::white(); ///< Multiplies the picture.

    Shader shader{};

    double vignette = 0; ///< How dark the corners are, from 0 to 1.
    double crt = 0;      ///< The scan lines and curved glass of an old television, from 0 to 1.

    /// The picture shows only where this component's shape, image or text is. It may be hidden, or in no scene.
    Ref<> mask{};
    bool maskInverted = false; ///< The mask cuts a hole instead.
    double alpha = 1;          ///< The opacity of the picture as a whole.
};

} // namespace limner
