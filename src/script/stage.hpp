#pragma once

#include "web/host.hpp"

#include <limner/world.hpp>

#include <array>
#include <initializer_list>

/// The C++ side of limner.js. js/limn/core.ts declares its exports, and passes them only addresses that are alive and
/// enumerators that exist. Any other number may be anything. No error in the game's code leaves an import, but a
/// canvas call may throw, and any call may run out of stack.
namespace limner::script {

/// The page's one world. Whichever Display started last shows it.
World& world();

/// Where exports and imports leave several numbers for each other.
extern std::array<double, 48> numbers;
void answer(std::initializer_list<double> values);
void answer(const Hit& hit);
/// Their address and their count. They must outlast the call.
void answerBytes(std::string_view bytes);

/// What the engine asks of a component's JavaScript object.
enum class Event : std::uint8_t { Move, Hit, Complete, TweenDone };
LIMNER_IMPORT(notify) void notify(const Component& c, Event event, int detail = 0);
/// Calls the function that the export in progress was given.
LIMNER_IMPORT(visit) void visit(const Component& c, const Component* other, int detail = 0);

/// Limn's helpers work on objects that were never added, and the core's want a world. This lends one.
class InWorld {
public:
    explicit InWorld(Component& c);
    InWorld(const InWorld&) = delete;
    InWorld& operator=(const InWorld&) = delete;
    ~InWorld();

private:
    Component& c_;
};

} // namespace limner::script
