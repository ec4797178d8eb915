#pragma once

#include "desktop/owned.hpp"
#include "strings.hpp"

#include <SDL.h>

namespace limner {

using OwnedSurface = Owned<SDL_Surface, SDL_FreeSurface>;

/// Returns an SDL call's result, or throws SDL's error if it is null.
template <class T>
T* checked(T* made) {
    if (!made) throw Error(SDL_GetError());
    return made;
}

/// Keeps parts of SDL running. SDL counts their users.
class Subsystem {
public:
    explicit Subsystem(Uint32 parts) : parts_(parts) {
        if (SDL_InitSubSystem(parts) != 0) throw Error(SDL_GetError());
    }
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;
    ~Subsystem() { SDL_QuitSubSystem(parts_); }

private:
    Uint32 parts_;
};

} // namespace limner
