#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // Property tests try the same cases in every run, unless RC_PARAMS asks for others.
    setenv("RC_PARAMS", "seed=1 max_success=200", 0);
    // No test may open a window on, or type into, the desktop of whoever runs it.
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "XMODIFIERS"})
        unsetenv(name);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
