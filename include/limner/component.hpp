#pragma once

#include <limner/color.hpp>
#include <limner/font.hpp>
#include <limner/geometry.hpp>
#include <limner/image.hpp>
#include <limner/ref.hpp>
#include <limner/shader.hpp>
#include <limner/solid.hpp>

#include <any>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>

namespace limner {

class Canvas;
class Light;
class Scene;
class World;

/// What a component looks like. A circle's diameter is the longer of its width and height.
enum class Type : std::uint8_t { Rect, Circle, Image, Text };

/// The mouse or a finger, as a component's handlers see it.
struct Pointer {
    double x = 0; ///< Its position, in the same coordinates as the component's.
    double y = 0;
    double dx = 0; ///< How far it has moved since the last onDrag().
    double dy = 0;
    bool inside = false; ///< Whether it is on the component. A release that is inside is a click.
};

/// How a component is attached to its parent.
struct AttachOptions {
    /// Where its pivot is, from the centre of a parent that is neither turned nor flipped. By default it stays where it
    /// is, or goes to the slice.
    std::optional<Point> offset{};
    std::optional<double> angle{}; ///< Its angle, relative to the parent's.
    std::string slice{};           ///< A slice of a parent that is a Sprite, which then takes the place of the centre.
    bool turns = true;             ///< Whether it turns with the parent, and goes round it.
    bool flips = true;
    bool scales = true;
    bool fades = true; ///< Whether it shares the parent's `alpha`, and hides with it.
    bool ends = true;  ///< Whether it is destroyed with the parent.
};

/// The plain fields of a Component. Write any of them at any time.
struct ComponentFields {
    double x = 0; ///< The top-left corner and the size, in world pixels.
    double y = 0;
    double width = 0;
    double height = 0;
    double speedX = 0; ///< Pixels a tick.
    double speedY = 0;
    double angle = 0;        ///< Radians, clockwise about the pivot, which starts as the centre.
    double gravity = 0;      ///< Added to gravitySpeed in each tick, if `physics` is set.
    double gravitySpeed = 0; ///< The falling speed, which is added to y if `physics` is set.
    double bounce = 0.6;     ///< The fraction of its speed that it keeps when it rebounds.
    double aX = 0;           ///< Its position on screen while fixed. It starts as x and y.
    double aY = 0;
    double radius = 0;      ///< The radius of its collision circle, if `isCircle` is set.
    Image image;            ///< What it shows, if its type is Image.
    float alpha = 1;        ///< Its opacity, from 0 to 1.
    float scale = 1;        ///< Scales the drawing about the pivot. Collisions ignore it.
    Color color;            ///< Its fill. An image is multiplied by it, so white leaves the image unchanged.
    std::int16_t layer = 0; ///< Higher layers draw on top. Within a layer, later additions do.
    Type type = Type::Rect;
    Blend blend = Blend::Normal;
    int life = 0;                        ///< The ticks until it is destroyed. 0 is for ever.
    Solid solid = Solid::No;             ///< Whether it blocks components that have `collide`, even while hidden.
    Collide collide = Collide::No;       ///< What it does when it meets something solid.
    CollisionLayers collisionLayers = 1; ///< The collision layers that it is in.
    CollisionLayers collisionMask = 255; ///< The layers of the solids that stop it, and of the bodies that it senses.
    bool physics : 1 = false;            ///< Whether gravity acts on it.
    bool changeAngle : 1 = true;         ///< If false, drawing and collisions ignore `angle`.
    bool angularMovement : 1 = false;    ///< Moves by moveAngle() instead of move().
    bool isCircle : 1 = false;           ///< Whether it collides as a circle of `radius`.
    bool hidden : 1 = false;             ///< A hidden component still moves and collides.
    bool flipX : 1 = false;              ///< Mirrors the drawing.
    bool flipY : 1 = false;
    bool stayFixed : 1 = false;      ///< Holds it at (aX, aY) on screen, as fixed() does for one tick.
    bool destroyOutside : 1 = false; ///< Destroys it when it has left both the camera's world and its view.
    bool castsShadows : 1 = true;    ///< Whether it blocks light while it is solid.
    bool pushable : 1 = false;       ///< Whether others push it, if it is both a solid block and has `collide`.
};

/// An object in the game: a rectangle, a circle, an image or text. In C++ the game owns it, as a variable, a member or
/// an element of a container. It leaves its display when its lifetime ends, and stays on the display when it is moved.
/// It cannot be copied, except by move::stamp().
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
    /// One tick's motion if `angularMovement` is set: the speeds along `angle`, and gravity.
    virtual void moveAngle();
    /// Draws the component. An override runs once a tick, after everything has moved, and keeps the component's place
    /// in the drawing order.
    virtual void update(Canvas& canvas);
    /// If `collide` is set, this is called for each solid that the component hit in a tick, including the floor that it
    /// stands on.
    virtual void hitSolid(const Hit& what);

    /// Replaces move() for this component alone. The function may call move(). An empty function restores it.
    void onMove(std::function<void(Component&)> mover);
    /// Replaces update() for this component alone. The function may call update(). An empty function restores it.
    void onDraw(std::function<void(Component&, Canvas&)> drawer);
    /// Replaces hitSolid() for this component alone. An empty function restores it.
    void onHitSolid(std::function<void(Component&, const Hit&)> handler);

    /// Makes it a sensor, and handles each component with `collide` that comes to touch it or passes through it.
    void onEnter(std::function<void(Component&, Component&)> handler);
    /// Handles each one that has stopped touching it. That is null if it has been destroyed.
    void onLeave(std::function<void(Component&, Component*)> handler);

    /// Handles the left mouse button or a finger going down on it. Of the components that have any of these four
    /// handlers, the topmost that is shown takes the event.
    void onPress(std::function<void(Component&, const Pointer&)> handler);
    /// Handles the end of a press that began on it, wherever the pointer is by then.
    void onRelease(std::function<void(Component&, const Pointer&)> handler);
    /// Handles each move of a press that began on it.
    void onDrag(std::function<void(Component&, const Pointer&)> handler);
    /// Handles the pointer coming over it (true), and leaving it (false).
    void onHover(std::function<void(Component&, bool)> handler);

    /// The game's own `T` for this object, made on first use: `enemy.data<Health>().points -= 1`. T must be copyable.
    /// C++ only: a JavaScript object takes any property of the game's own.
    template <class T>
    T& data() {
        std::any& slot = dataSlot(typeid(T));
        return slot.has_value() ? *std::any_cast<T>(&slot) : slot.emplace<T>();
    }

    /// If the component is below the floor, puts it on the floor, bounces it, and returns true. The default floor is
    /// the bottom of the canvas.
    bool hitBottom();
    bool hitBottom(double floor);
    /// Whether two components overlap or touch. It is exact for rotated boxes and circles. A destroyed component
    /// touches nothing.
    bool crashWith(const Component& other) const;
    /// Like crashWith(), except that two circles must overlap: touching is not enough.
    bool crashWithCircle(const Component& other) const;
    /// Makes it collide as a circle about its centre. The default radius is half the longer side.
    void enableCircleCollision();
    void enableCircleCollision(double circleRadius);
    /// Whether a world point lies in its shape.
    bool contains(Point point) const;
    /// Whether a mouse button or a finger is down inside it, even if it is hidden.
    bool clicked() const;
    /// Its box in the world, before rotation. The box of text is measured, and includes the padding.
    Rect box() const;
    Point center() const { return box().center(); }
    /// Sets x and y so that the centre is at that point.
    void setCenter(Point to);
    /// The box that collides, in the world and before rotation. It is box(), unless one was set.
    Rect hitBox() const;
    /// Gives it a box to collide with, apart from its picture. That is measured from x and y, and flips with it. With
    /// no box, the whole picture collides again.
    void setHitBox(std::optional<Rect> area = {});
    /// Sets the point of its picture that it turns and scales about, from (0, 0) at the top left to (1, 1).
    void setPivot(double across, double down);

    /// Makes it move, turn, flip, scale, fade and end with another component. Its fields stay the world's, and may
    /// still be written. To change how it is attached, call this again.
    void attachTo(Component& newParent, const AttachOptions& options = {});
    /// Leaves it where it is, with no parent.
    void detach();
    /// The component that it is attached to, or null.
    Component* parent() const;

    /// Whether it ended the last tick standing on a solid. Like onCeiling() and onWall(), it needs `collide`.
    bool onGround() const;
    /// Whether it hit a solid above it in the last tick.
    bool onCeiling() const;
    /// -1 for a wall on its left, 1 for one on its right, and otherwise 0.
    int onWall() const;
    /// The component that it stands on, or null.
    Component* ground() const;
    /// Whether a moving solid squeezed it out of its place in the last tick.
    bool crushed() const;
    /// Lets it fall through the one-way platforms that it stands on.
    void dropThrough();

    /// Holds it at (aX, aY) on screen for this tick, whatever the camera does.
    void fixed();
    void hide() { hidden = true; }
    void show();
    /// Sets its speeds to 0, and its falling speed too.
    void stopMove() { speedX = speedY = gravitySpeed = 0; }
    /// Removes it from every scene and group, and ends its tweens, timers and Refs. It stays readable, and can be added
    /// again.
    void destroy();
    /// Whether it has been destroyed, and not added since.
    bool destroyed() const { return flags_.destroyed; }
    /// Marks this tick's move as a teleport: it is not interpolated, and no solid on the way stops it. A long move is
    /// marked automatically, unless the component's own move() makes it while `collide` is set.
    void jumped();

    /// Makes it show an image.
    void setImage(Image picture);
    void setImage(std::string_view path) { setImage(Image(path)); }
    /// Makes it a rectangle of that colour; a circle stays a circle.
    void setColor(Color fill);
    /// Sets its text. A component that was not text becomes white 20px Arial, with x and y at the start of the
    /// baseline.
    void setText(std::string_view text);
    void setText(std::string_view text, const Font& font, Color fill = Color::white());
    /// Its text and style, or null if it never had text.
    virtual const Label* label() const;

    /// Turns it all one colour, which fades within `ms`, as when it is hit.
    void flash(Color fill = Color::white(), double ms = 150);
    /// Lays a colour over its picture until it is set again. The colour's alpha says how much, so transparent is none.
    void setTint(Color fill);
    /// Draws a line round the outside of its shape, or of its image's opaque pixels. A width of 0 is none.
    void setOutline(Color stroke, double lineWidth = 1);
    /// Draws it through a shader. An empty one is none.
    void setShader(Shader shader);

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
        bool driven : 1 = false;  // a tween, a flight, a carrier or a parent may change it after it has moved
        bool expired : 1 = false; // its life ran out in the last tick
        bool entered : 1 = false; // it has been inside the world
        bool styled : 1 = false;  // it has a flash, tint, outline, shader or pivot
        bool shaped : 1 = false;  // it has a hit box or a pivot
    };
    /// Rarely used data, allocated separately to keep Component small.
    struct Extras;
    struct ExtrasDeleter {
        void operator()(Extras* extras) const;
    };

    /// Advances a Sprite's animation.
    virtual void stepSprite() {}
    virtual const Light* asLight() const { return nullptr; }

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

/// Which of Component's methods a type keeps, so that the engine need not call them in each tick.
/// For the engine's own use.
struct PlainType {
    const std::type_info* identity = nullptr; ///< Null if it overrides update().
    bool keepsMotion = false;                 ///< Whether it overrides neither move() nor moveAngle().
};

/// For the engine's own use.
template <class T>
PlainType plainTypeOf() {
    constexpr bool keepsMotion = requires {
        requires std::same_as<decltype(&T::move), decltype(&Component::move)>;
        requires std::same_as<decltype(&T::moveAngle), decltype(&Component::moveAngle)>;
    };
    if constexpr (requires { requires std::same_as<decltype(&T::update), decltype(&Component::update)>; })
        return {&typeid(T), keepsMotion};
    else
        return {};
}

} // namespace limner
