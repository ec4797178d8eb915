#include "bound/page.hpp"

#include "bitmap_font.hpp"
#include "client/room_locator.hpp"
#include "client/session.hpp"
#include "display_parts.hpp"
#include "font_families.hpp"
#include "game_files.hpp"
#include "joining.hpp"
#include "live_files.hpp"
#include "loading.hpp"
#include "loading_screen.hpp"
#include "report_printer.hpp"
#include "strings.hpp"
#include "web/host.hpp"
#include "web/image_files.hpp"
#include "world_state.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT(readProjectId) int readProjectId();

} // namespace host

/// In place of the one that limner_game() compiles in.
const char* projectId() {
    static const std::string id = host::takeReply(host::readProjectId());
    return id.c_str();
}

} // namespace limner

namespace limner::script {
namespace {

std::vector<std::string> heldReports;

/// It measures images without reading their pixels, which a page is not always allowed to.
Files pageFiles() {
    const auto measure = [](const Image& image) -> std::optional<Point> {
        const ImageSource& source = *image.source();
        try {
            const PixelRect box = source.regionIn(measureImage(source.root().path)).box;
            return box.empty() ? std::nullopt : std::optional(Point{1.0 * box.width, 1.0 * box.height});
        } catch (const Error& error) {
            reportFailedImage(source.root().path, error.what());
            return std::nullopt;
        }
    };
    const auto mayExist = [](const std::string& path) {
        try {
            return !locateFile(path).empty();
        } catch (const Error&) {
            return false;
        }
    };
    return {readFile, measure, mayExist};
}

} // namespace

void Runner::resume() {
    display_.parts().loop.stopped = false;
}

bool Runner::ended() const {
    return display_.parts().ended();
}

Point Runner::toCanvas(Point inWindow) const {
    return display_.parts().presenter.viewport().toCanvas(inWindow);
}

PixelRect Runner::viewport() const {
    return display_.parts().presenter.viewport().pixels;
}

bool Runner::overlayTakes(const InputEvent& event) {
    return display_.parts().loop.overlayTakes(event);
}

void Runner::input(const InputEvent& event) {
    display_.parts().loop.replays.input(display_, event);
}

int Runner::beginFrame(double seconds) {
    display_.parts().pacer.countFrame(seconds);
    return display_.parts().loop.beginFrame(display_, seconds);
}

void Runner::tick(const Update& update) {
    display_.parts().loop.tick(display_, update);
}

void Runner::endTicks() {
    display_.parts().loop.endTicks();
}

void Runner::present(bool mayHaveWritten) {
    if (mayHaveWritten) display_.internals().noteWrites();
    DisplayParts& parts = display_.parts();
    parts.presenter.present(display_, parts.loop);
}

void Runner::setTimeline(bool interpolates, std::string_view status) {
    Loop& loop = display_.parts().loop;
    loop.interpolates = interpolates;
    loop.status = status;
}

void Runner::allowOverlay() {
    display_.parts().loop.overlayKeys = true;
}

bool Runner::allowsOverlay() const {
    return display_.parts().loop.overlayKeys;
}

bool Runner::isOverlayShown() const {
    return display_.parts().loop.overlay.shown();
}

void holdReports() {
    limner::holdReports(&heldReports);
}

std::vector<std::string> releaseReports(bool deliver) {
    limner::holdReports(nullptr);
    for (const std::string& message : heldReports)
        if (deliver) report(message);
    return std::exchange(heldReports, {});
}

TileMap readMap(Display& display, std::string_view path, std::optional<int> onlyIn, bool isLive) {
    TileMap map = readTileMap(display, MapPath(path), pageFiles());
    map.onlyIn = onlyIn;
    if (isLive) display.parts().liveMaps.watch(display, map, path, pageFiles());
    return map;
}

SpriteSheet readSheet(std::string_view path) {
    return readSpriteSheet(std::string(path), pageFiles());
}

Shader readShader(std::string_view path) {
    return limner::readShader(std::string(path));
}

Font readFont(Display& display, std::string_view path) {
    return addBitmapFont(display, path, readBitmapFont(std::string(path), pageFiles()));
}

bool reloadFile(std::string_view path) {
    return limner::reloadFile(std::string(path));
}

std::optional<Font> outlineFont(std::string_view path) {
    return isFontFile(path) ? std::optional(fontOfFile(path)) : std::nullopt;
}

std::string kindOfAsset(std::string_view path) {
    return std::array{"image", "sound", "font", "data"}[static_cast<int>(assetKindOf(path))];
}

void showLoading(Display& display, double done) {
    showLoadingScreen(display, done);
}

void hideLoading(Display& display) {
    hideLoadingScreen(display);
}

std::vector<std::string> unloadFile(Display& display, std::string_view path) {
    return unloadAsset(display, std::string(path));
}

void reportImage(std::string_view path, std::string_view cause) {
    reportFailedImage(path, cause);
}

bool isImageUsed(std::string_view path) {
    return isImageFileUsed(path);
}

void forgetImage(std::string_view path) {
    forgetImageFile(path);
}

std::string serverOf(Display& display, const net::ClientOptions& options) {
    return net::RoomLocator(net::withFlags(display, options), net::openNetwork()->home()).matchUrl();
}

void offerGuestKey(net::Client& client, std::string_view key) {
    client.internals().offerGuestKey(key);
}

} // namespace limner::script
