#pragma once

#include <limner/component.hpp>

#include <cstdint>
#include <optional>

namespace limner {

/// A point or cone of light at x and y. It is a component that draws nothing: `radius` is its reach, `color` its
/// colour, `alpha` its intensity, which may be over 1, and `angle` a cone's direction. `hidden` turns it off.
class Light : public Component {
public:
    static constexpr int maxInView = 4096;        ///< The most lights that shine into one view.
    static constexpr int maxShadowedInView = 256; ///< The most of those that cast shadows.

    double cone = 0;     ///< The width of its beam, in radians. At 0 it shines all round.
    double softness = 6; ///< The radius of the lamp itself. A larger lamp casts softer shadows.
    double flicker = 0;  ///< How much it wavers like a flame, from 0 to 1.
    Point offset;        ///< Its position relative to the centre of its carrier.
    bool shadows = true; ///< Whether solids block it.

    /// A light that a component carries, as follow() describes.
    explicit Light(Component& carrier, double radius = 120, Color color = Color::white());
    explicit Light(Point at, double radius = 120, Color color = Color::white());

    /// Makes a component carry the light. The light moves, turns and flips with its carrier, shines only in the
    /// carrier's scenes, and is destroyed with it. The carrier casts no shadow from this light.
    void follow(Component& carrier);
    /// Leaves the light where it is, with no carrier.
    void stopFollowing();
    /// The component that carries it, or null.
    Component* carrier() const { return carrier_.get(); }

private:
    friend class Lights;

    const Light* asLight() const override { return this; }

    Ref<> carrier_;
    bool carried_ = false; // stays set when the carrier is destroyed
};

/// The settings that all of a world's lights share.
struct Lighting {
    /// The light that reaches everywhere. If it is not set, a scene that has a light is dark blue, and any other scene
    /// is fully lit.
    std::optional<Color> ambient{};
    std::int16_t lastLayer = INT16_MAX; ///< Higher layers are drawn at full brightness.
    double wallDepth = 40;              ///< How far light reaches into a solid before it has faded out, in pixels.
    double resolution = 1;              ///< Scales the light map's detail, from 0.25 to 4. The cost goes by its square.
};

} // namespace limner
