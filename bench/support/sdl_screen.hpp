#pragma once

#include <SDL.h>
#include <SDL_image.h>

#include <memory>
#include <stdexcept>
#include <string>

template <class Result>
Result needSdl(Result result) {
    if (!result) throw std::runtime_error(SDL_GetError());
    return result;
}

struct SurfaceDeleter {
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
};
using SdlSurface = std::unique_ptr<SDL_Surface, SurfaceDeleter>;

/// In the screen's channel order, for which the software renderer has its fastest blitters.
inline SdlSurface loadSurface(const char* path) {
    const SdlSurface file(needSdl(IMG_Load(path)));
    return SdlSurface(needSdl(SDL_ConvertSurfaceFormat(file.get(), SDL_PIXELFORMAT_ARGB8888, 0)));
}

inline SdlSurface clearSurface(int width, int height, Uint32 format = SDL_PIXELFORMAT_ARGB8888) {
    return SdlSurface(needSdl(SDL_CreateRGBSurfaceWithFormat(0, width, height, 0, format)));
}

inline void dropEvents() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    }
}

class SdlWindow {
public:
    SdlWindow(int width, int height) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // the direct path to the window, as Limner's
        needSdl(SDL_Init(SDL_INIT_VIDEO) == 0);
        handle = needSdl(SDL_CreateWindow("SDL", 0, 0, width, height, 0));
    }
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;
    ~SdlWindow() { SDL_Quit(); }

    SDL_Window* handle = nullptr;
};

/// A window and its renderer, which owns the textures.
class SdlScreen {
public:
    SdlScreen(const std::string& driver, int width, int height, bool filtered)
        : window_(width, height), width_(width), height_(height) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver.c_str());
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); // naming a driver would turn it off
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, filtered ? "linear" : "nearest");
        renderer = needSdl(SDL_CreateRenderer(window_.handle, -1, 0));
        SDL_RendererInfo info{};
        needSdl(SDL_GetRendererInfo(renderer, &info) == 0);
        if (info.name != driver) throw std::runtime_error("SDL cannot start the --renderer \"" + driver + "\"");
    }
    SdlScreen(const SdlScreen&) = delete;
    SdlScreen& operator=(const SdlScreen&) = delete;
    ~SdlScreen() { SDL_DestroyRenderer(renderer); }

    SDL_Texture* textureOf(SDL_Surface* surface, SDL_BlendMode blend = SDL_BLENDMODE_BLEND) const {
        SDL_Texture* texture = needSdl(SDL_CreateTextureFromSurface(renderer, surface));
        SDL_SetTextureBlendMode(texture, blend);
        return texture;
    }

    void show(const std::string& screenshot) const {
        if (!screenshot.empty()) {
            const SdlSurface shot = clearSurface(width_, height_, SDL_PIXELFORMAT_RGB24);
            needSdl(SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, shot->pixels, shot->pitch) == 0);
            needSdl(IMG_SavePNG(shot.get(), screenshot.c_str()) == 0);
        }
        SDL_RenderPresent(renderer);
        dropEvents();
    }

    SDL_Renderer* renderer = nullptr;

private:
    SdlWindow window_;
    int width_;
    int height_;
};
