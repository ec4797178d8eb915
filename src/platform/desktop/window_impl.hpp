#pragma once

#include "desktop/sdl.hpp"
#include "window.hpp"

#include <optional>

namespace limner {

struct Window::Impl {
    void openWithGl(const WindowOptions& options, Uint32 flags);
    void makeContext();
    static int watchForReset(void* self, SDL_Event* event);

    std::optional<Subsystem> video;
    Owned<SDL_Window, SDL_DestroyWindow> window;
    Owned<void, SDL_GL_DeleteContext> context;
    bool vsync = true;
    bool contextLost = false;
    unsigned (*resetStatus)() = nullptr; ///< Null unless the driver can report a GPU reset.
    OwnedSurface converted;              ///< The surface to draw on if the screen's pixels are not 32 bits.
};

} // namespace limner
