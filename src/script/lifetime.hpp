#pragma once

#include "members.hpp"
#include "script_room.hpp"

#include <limner/net.hpp>

#include <algorithm>
#include <typeinfo>
#include <variant>

// The lives of the objects that JavaScript makes. The garbage collector ends each one, but never while isHeld(), so
// that the moment of a collection is never seen or heard.
namespace limner::script {

/// Matches any object for which there is no better overload.
struct Anything {
    template <class T>
    Anything(const T& /*object*/) {}
};

template <class T>
T* objectAt(std::size_t address) {
    return reinterpret_cast<T*>(address); // NOLINT(performance-no-int-to-ptr)
}

/// Whether it would do something, or be found by something, even if the game had dropped it.
inline bool isHeld(Anything /*object*/) {
    return false;
}
bool isHeld(const Component& component);
bool isHeld(const World& world);
bool isHeld(const net::Room& room);
bool isHeld(const Plane& plane);
bool isHeld(const GroupBase& group);
bool isHeld(const Sound& sound);
bool isHeld(const SoundManager& manager);
bool isHeld(const net::Client& client);
inline bool isHeld(const ui::Panel& panel) {
    return panel.isInUse();
}
inline bool isHeld(const Demo& demo) {
    return demo.recording() || demo.playing();
}

// Whether what an object once handed out is still a part of it. The generated code needs one for each such pair.
bool owns(World& world, const Gamepad* gamepad);
bool owns(World& world, const Camera* camera);
inline bool owns(Anything /*owner*/, const Effects* /*effects*/) {
    return true; // each lasts as long as its owner
}
inline bool owns(Scenes& /*scenes*/, const TimeControl* /*time*/) {
    return true; // no scene's name is ever removed
}
inline bool owns(World& /*world*/, const ui::Theme* /*theme*/) {
    return true;
}
/// The type is checked too, since a new widget of another kind may have a removed one's address.
template <std::derived_from<ui::Widget> T>
bool owns(ui::Box& box, const T* widget) {
    const auto isIt = [widget](const auto& child) {
        return child.get() == widget && typeid(*child.get()) == typeid(T);
    };
    return std::any_of(box.internals().begin(), box.internals().end(), isIt);
}
bool owns(TileMap& map, const MapLayer* layer);
bool owns(TileMap& map, const MapObject* object);
bool owns(MapLayer& layer, const MapObject* object);
bool owns(ParticleSystem& system, const Emitter* emitter);
bool owns(ParticleSource& source, const Random* random);
bool owns(SoundManager& manager, const Sound* sound);
bool owns(Component& component, const net::Shared* shared);
bool owns(net::Client& client, const Group<>* group);

/// Adds a plain Component, which JavaScript owns, to a world's current scene.
Component& spawnPlain(World& world);

/// Called when JavaScript has made an object.
inline void created(Anything /*object*/) {}
void created(World& world);
void created(Display& display);
void created(SoundManager& manager);
void created(net::Client& client);

/// Called when JavaScript has written a field that is not a plain number.
inline void written(Anything /*object*/) {}
void written(net::Client& client);

/// Keeps the components of a type side by side, and uses their storage again.
template <class T>
Pool& poolOf() {
    static Pool& pool = *new Pool(sizeof(T), alignof(T));
    return pool;
}

template <class T, class... Arguments>
T* create(Arguments&&... arguments) {
    T* made = nullptr;
    if constexpr (std::is_base_of_v<Component, T>)
        made = ::new (poolOf<T>().take()) T(std::forward<Arguments>(arguments)...);
    else if constexpr (std::is_same_v<T, net::Room>)
        made = new ScriptRoom(std::forward<Arguments>(arguments)...);
    else
        made = new T(std::forward<Arguments>(arguments)...);
    created(*made);
    return made;
}

template <class T>
void destroy(T* object) {
    if constexpr (std::is_base_of_v<Component, T>) {
        object->~T();
        poolOf<T>().release(object);
    } else {
        delete object;
    }
}

// These two are generated.

using NumberField = std::variant<double ComponentFields::*, float ComponentFields::*>;
std::optional<NumberField> numberFieldNamed(std::string_view name);
/// Component and each class that derives from it.
std::vector<const std::type_info*> componentTypes();

} // namespace limner::script
