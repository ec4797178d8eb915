// The whole game on one of SDL2's renderers, by batched copies or, with `--way geometry`, as lists of triangles. A
// layer is drawn tile by tile, or with --baked as one texture. The back one covers the window, so it is not blended and
// nothing is cleared.

#include "contender.hpp"
#include "peer_game.hpp"
#include "sdl_screen.hpp"

#include <SDL_ttf.h>

using limner::PixelRect;

namespace {

SDL_Rect toSdl(const PixelRect& part) {
    return {part.x, part.y, part.width, part.height};
}

void stamp(SDL_Surface* from, const PixelRect& part, SDL_Surface* to, int x, int y) {
    const SDL_Rect source = toSdl(part);
    SDL_Rect target{x, y, 0, 0};
    SDL_SetSurfaceBlendMode(from, SDL_BLENDMODE_NONE);
    needSdl(SDL_BlitSurface(from, &source, to, &target) == 0);
}

/// The art, with the digits and every age of spark beneath it. Fading while drawing would take the software renderer
/// off its fast blitter.
struct Atlas {
    static constexpr int side = 512;
    static constexpr int sparksTop = 256;
    static constexpr int digitsTop = 320;

    static PixelRect spark(int kind, int age) {
        return {8 * age, sparksTop + 8 * kind, rules::sparkSide, rules::sparkSide};
    }

    Atlas() {
        const SdlSurface art = loadSurface(artPath);
        stamp(art.get(), {0, 0, art->w, art->h}, surface.get(), 0, 0);
        for (int age = 0; age < rules::sparkLife; ++age) {
            SDL_SetSurfaceAlphaMod(art.get(), 255.5F - 255 * rules::sparkFade * age);
            for (int kind = 0; kind < rules::sparkKinds; ++kind)
                stamp(art.get(), rules::sparkArt(kind), surface.get(), spark(kind, age).x, spark(kind, age).y);
        }

        needSdl(TTF_Init() == 0);
        TTF_Font* font = needSdl(TTF_OpenFont(fontPath, rules::fontSize));
        ascent = TTF_FontAscent(font);
        for (int digit = 0; digit < 10; ++digit) {
            const SdlSurface glyph(needSdl(TTF_RenderGlyph_Blended(font, '0' + digit, {255, 255, 255, 255})));
            digits[digit] = {32 * digit, digitsTop, glyph->w, glyph->h};
            stamp(glyph.get(), {0, 0, glyph->w, glyph->h}, surface.get(), digits[digit].x, digitsTop);
        }
        TTF_CloseFont(font);
    }

    SdlSurface surface = clearSurface(side, side);
    std::array<PixelRect, 10> digits; // each as wide as the pen moves
    int ascent = 0;
};

/// Draws parts of one atlas.
class Batch {
public:
    Batch(SDL_Renderer* renderer, SDL_Texture* texture, bool geometry)
        : renderer_(renderer), texture_(texture), geometry_(geometry) {}

    void add(const PixelRect& art, int x, int y) {
        if (!geometry_) {
            const SDL_Rect from = toSdl(art), to{x, y, art.width, art.height};
            SDL_RenderCopy(renderer_, texture_, &from, &to);
            return;
        }
        if (count_ == static_cast<int>(vertices_.size())) {
            vertices_.resize(count_ + 4, {{}, {255, 255, 255, 255}, {}});
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(count_ + corner);
        }
        for (const auto& [across, down] : {std::pair{0, 0}, {art.width, 0}, {art.width, art.height}, {0, art.height}}) {
            SDL_Vertex& vertex = vertices_[count_++];
            vertex.position = {1.0F * (x + across), 1.0F * (y + down)};
            vertex.tex_coord = {(art.x + across) * (1.0F / Atlas::side), (art.y + down) * (1.0F / Atlas::side)};
        }
    }

    void flush() {
        if (count_ > 0)
            SDL_RenderGeometry(renderer_, texture_, vertices_.data(), count_, indices_.data(), count_ / 4 * 6);
        count_ = 0;
    }

private:
    SDL_Renderer* renderer_;
    SDL_Texture* texture_;
    bool geometry_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    int count_ = 0;
};

/// In the window's own format, so that the software renderer copies its rows as they are.
SDL_Texture* opaqueTexture(const SdlScreen& screen, SDL_Surface* surface) {
    const SdlSurface opaque(needSdl(SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGB888, 0)));
    SDL_Texture* texture = needSdl(
        SDL_CreateTexture(screen.renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, opaque->w, opaque->h));
    needSdl(SDL_UpdateTexture(texture, nullptr, opaque->pixels, opaque->pitch) == 0);
    return texture;
}

/// It wraps by ending with a screenful of its start.
SDL_Texture* bake(const SdlScreen& screen, const PeerGame& game, int layer, const Atlas& atlas) {
    constexpr int columns = rules::columns + rules::columnsInView;
    const SdlSurface whole = clearSurface(columns * rules::tileSide, rules::rows * rules::tileSide);
    game.forEachTile(layer, 0, columns,
                     [&](const PixelRect& tile, int x, int y) { stamp(atlas.surface.get(), tile, whole.get(), x, y); });
    return layer == 0 ? opaqueTexture(screen, whole.get()) : screen.textureOf(whole.get());
}

void play(const Contender& contender) {
    PeerGame game(contender.seed);
    const SdlScreen screen(contender.renderer, rules::width, rules::height, false);
    const Atlas atlas;
    const bool geometry = contender.way == "geometry";
    Batch opaque(screen.renderer, opaqueTexture(screen, atlas.surface.get()), geometry);
    Batch blended(screen.renderer, screen.textureOf(atlas.surface.get()), geometry);
    std::vector<SDL_Texture*> baked(contender.baked);
    for (int layer = 0; layer < contender.baked; ++layer) baked[layer] = bake(screen, game, layer, atlas);

    const auto drawLayer = [&](int layer) {
        const int scroll = rules::scroll(layer, game.tick);
        if (layer < contender.baked) {
            const SDL_Rect view{scroll, 0, rules::width, rules::height};
            SDL_RenderCopy(screen.renderer, baked[layer], &view, nullptr);
            return;
        }
        for (Batch* batch : {&opaque, &blended}) {
            game.forEachTile(layer, scroll / rules::tileSide, rules::columnsInView,
                             [&](const PixelRect& tile, int x, int y) {
                                 if (rules::isOpaque(layer, tile) == (batch == &opaque))
                                     batch->add(tile, x - scroll % rules::tileSide, y);
                             });
            batch->flush();
        }
    };
    const auto frame = [&](const std::string& screenshot) {
        game.step();
        for (int layer = 0; layer < rules::layers; ++layer) drawLayer(layer);
        game.forEachSprite([&](const PixelRect& art, int x, int y) { blended.add(art, x, y); });
        game.forEachSpark([&](int kind, int age, int x, int y) { blended.add(Atlas::spark(kind, age), x, y); });
        game.forEachDigit([&](int digit, int x, int y) {
            blended.add(atlas.digits[digit], x, y - atlas.ascent);
            return atlas.digits[digit].width;
        });
        blended.flush();
        screen.show(screenshot);
    };
    contender.playGame([&] { game.step(); }, frame, game.hits);
}

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, play);
}
