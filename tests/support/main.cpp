#include <gtest/gtest.h>

#include <cstdlib>

#ifdef LIMNER_SANITIZE
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the runtimes' own names

/// Mesa and D-Bus keep some memory to the end. libsndfile leaks 6 kB when it refuses a damaged Ogg Vorbis file.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:_dri.so\nleak:_mesa.so\nleak:libdbus-1.so\nleak:vorbis_info_init\n";
}

/// A leak can be traced to a library only while that is loaded.
extern "C" int dlclose(void* /*library*/) noexcept {
    return 0;
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

int main(int argc, char** argv) {
    // Property tests try the same cases in every run, unless RC_PARAMS asks for others.
    setenv("RC_PARAMS", "seed=1 max_success=200", 0);
    // No test may open a window on, or type into, the desktop of whoever runs it.
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "XMODIFIERS"})
        unsetenv(name);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    // Nor touch their saves.
    setenv("XDG_DATA_HOME", "/dev/null/saves", 1);
    // Nor may one be heard on their speakers.
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
