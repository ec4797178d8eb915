#pragma once

#include <limner/color.hpp>
#include <limner/font.hpp>
#include <limner/geometry.hpp>
#include <limner/image.hpp>
#include <limner/ref.hpp>
#include <limner/solid.hpp>

#include <any>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <typeinfo>

namespace limner {

class Canvas;
class Scene;
class World;

/// What a component looks like. A circle's diameter is the longer of its width and height.
enum class Type : std::uint8_t { Rect, Circle, Image, Text };

/// The plain fields of a Component. Write any of them at any time.
struct ComponentFields {
    double x = 0; ///< The top-left corner, in world pixels.
    double y = 0;
    double width = 0;
    double height = 0;
    double speedX = 0; ///< Pixels a tick.
    double speedY = 0;
    double angle = 0;   ///< Radians, clockwise about the centre.
    double gravity = 0; ///< Added to gravitySpeed in each tick, under `physics`.
    double gravitySpeed = 0;
    double bounce = 0.6; ///< The share of its speed that a landing gives back.
    double aX = 0;       ///< Its place on screen when fixed; at first, where it was made.
    double aY = 0;
    double radius = 0; ///< What it crashes with, under `isCircle`.
    Image image;
    float alpha = 1;
    float scale = 1;        ///< Scales the drawing about the centre. Crashes go by width and height.
    Color color;            ///< An image is multiplied by it, so white leaves the image as it is.
    std::int16_t layer = 0; ///< Higher layers draw on top. Within one, later additions do.
    Type type = Type::Rect;
    Blend blend = Blend::Normal;
    int life = 0;            ///< Counts down the ticks that it has left, after which it is destroyed. 0 is for ever.
    Solid solid = Solid::No; ///< Whether it stands in the way of others, hidden or not.
    Collide collide = Collide::No; ///< Whether solid things stand in its way.
    bool physics : 1 = false;
    bool changeAngle : 1 = true;      ///< False draws it, and crashes it, unrotated.
    bool angularMovement : 1 = false; ///< Moves by moveAngle() instead of move().
    bool isCircle : 1 = false;
    bool hidden : 1 = false; ///< A hidden component still moves and crashes.
    bool flipX : 1 = false;
    bool flipY : 1 = false;
    bool stayFixed : 1 = false;      ///< As if fixed() were called in every tick.
    bool destroyOutside : 1 = false; ///< Destroys it when it has left both the camera's world and its view.
};

/// An object in the game. The game owns it: as a variable, a member or an element of a container. It leaves its
/// display when it ends, and keeps its place there when it is moved.
///
/// It cannot be copied, since a copy would not be on the display; move::stamp() makes one on purpose.
class Component : public ComponentFields {
public:
    Component() = default;
    Component(double width, double height, Color color = {}, double x = 0, double y = 0, Type type = Type::Rect);
    Component(double width, double height, Image image, double x = 0, double y = 0);

    Component(Component&& other) noexcept;
    /// Ends this component, and becomes `other` with its place in the scenes.
    Component& operator=(Component&& other) noexcept;
    Component(const Component&) = delete;
    Component& operator=(const Component&) = delete;
    virtual ~Component();

    /// One tick's motion: the speeds, and gravity under `physics`. Override it to move differently.
    virtual void move();
    /// One tick's motion under `angularMovement`: the speeds along `angle`, and gravity.
    virtual void moveAngle();
    /// Draws it. An override runs once a tick, after everything has moved, and keeps its place in the order.
    virtual void update(Canvas& canvas);
    /// Called under `collide` for each solid thing that it ran into in a tick, the floor that it stands on included.
    virtual void hitSolid(const Hit& what);

    /// Replaces this one object's motion; the function may call move(). An empty one undoes it.
    void onMove(std::function<void(Component&)> mover);
    /// Replaces this one object's drawing; the function may call update(). An empty one undoes it.
    void onDraw(std::function<void(Component&, Canvas&)> drawer);
    /// Replaces this one object's hitSolid(). An empty one undoes it.
    void onHitSolid(std::function<void(Component&, const Hit&)> handler);

    /// The game's own `T` for this object, made on first use: `enemy.data<Health>().points -= 1`. T must be copyable.
    /// C++ only: a JavaScript object takes any property of the game's own.
    template <class T>
    T& data() {
        std::any& slot = dataSlot(typeid(T));
        return slot.has_value() ? *std::any_cast<T>(&slot) : slot.emplace<T>();
    }

    /// If it is past the floor, puts it on the floor and bounces it, and says so. The default is the canvas's.
    bool hitBottom();
    bool hitBottom(double floor);
    /// Whether the two overlap or touch, exactly, be they turned boxes or circles. A destroyed one never does.
    bool crashWith(const Component& other) const;
    /// Like crashWith(), except that two circles must overlap: touching is not enough.
    bool crashWithCircle(const Component& other) const;
    /// Makes it crash as a circle about its centre. The default radius is half the longer side.
    void enableCircleCollision();
    void enableCircleCollision(double circleRadius);
    /// Whether a world point lies in its shape.
    bool contains(Point point) const;
    /// Whether a mouse button or a finger is down inside it, be it shown or not.
    bool clicked() const;
    /// Its box in the world, before rotation. That of text is measured, padding included.
    Rect box() const;
    Point center() const { return box().center(); }
    /// Writes x and y so that the centre is there.
    void setCenter(Point to);

    /// What the last tick left it standing on or ran it into, under `collide`.
    bool onGround() const;
    bool onCeiling() const;
    /// -1 for a wall on its left, 1 for one on its right, and otherwise 0.
    int onWall() const;
    /// The component that it stands on, if it is one.
    Component* ground() const;
    /// Whether a moving solid squeezed it out of its place in the last tick.
    bool crushed() const;
    /// Lets it fall through the one-way platforms that it stands on.
    void dropThrough();

    /// Holds it at (aX, aY) on screen for this tick, whatever the camera does.
    void fixed();
    void hide() { hidden = true; }
    void show();
    void stopMove() { speedX = speedY = 0; }
    /// Takes it out of every scene, and ends its tweens, timers and Refs. It stays readable, and can be added again.
    void destroy();
    bool destroyed() const { return flags_.destroyed; }
    /// Says that it jumped in this tick, so that no frame shows it on the way, and nothing solid there stops it. Long
    /// jumps are noticed without this, except those that its own move() makes under `collide`.
    void jumped();

    void setImage(Image picture);
    void setImage(std::string_view path) { setImage(Image(path)); }
    /// Makes it a rectangle of that colour; a circle stays a circle.
    void setColor(Color fill);
    /// Changes its words. What is not text yet becomes white 20px Arial, with x and y at the start of the baseline.
    void setText(std::string_view text);
    void setText(std::string_view text, const Font& font, Color fill = Color::white());
    /// Its words and their style, or null if it never had any.
    virtual const Label* label() const;

    /// The display or world that it was added to, or null.
    World* world() const;

private:
    friend class Link;
    friend class Scene;
    friend struct ComponentAccess;

    /// The pose at the end of the last tick, and its change in that tick, for drawing between ticks.
    struct Interpolation {
        float x = 0, y = 0, angle = 0;
        float stepX = 0, stepY = 0, stepAngle = 0;
    };
    struct Flags {
        bool destroyed : 1 = false;
        bool jumped : 1 = false;         // in this tick
        bool teleported : 1 = false;     // in the last tick
        bool fixedRequested : 1 = false; // in this tick
        bool wasFixed : 1 = false;       // in the last tick
        bool drewItself : 1 = false;     // in the last tick
        bool animated : 1 = false;
        bool expired : 1 = false; // its life ran out in the last tick
        bool entered : 1 = false; // it has been inside the world
    };
    /// Rarely used data, allocated separately to keep Component small.
    struct Extras;
    struct ExtrasDeleter {
        void operator()(Extras* extras) const;
    };

    /// Advances a Sprite's animation.
    virtual void stepSprite() {}

    Extras& extras();
    std::any& dataSlot(const std::type_info& kind);
    void takeIdentity(Component& other) noexcept;

    Flags flags_;
    std::uint32_t slot_ = 0; // its index in scene_; further scenes are in extras_
    Scene* scene_ = nullptr;
    Interpolation interpolation_;
    std::unique_ptr<Extras, ExtrasDeleter> extras_;
    mutable Link* links_ = nullptr;
};

/// T's identity if it keeps Component's own drawing, so that its objects need no update() in each tick.
/// For the engine's own use.
template <class T>
const std::type_info* plainTypeOf() {
    if constexpr (requires { requires std::same_as<decltype(&T::update), decltype(&Component::update)>; })
        return &typeid(T);
    else
        return nullptr;
}

} // namespace limner
