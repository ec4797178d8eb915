#pragma once

#include <limner/net.hpp>

// What js/browser needs to run a Display in a page, and to read files that arrive in their own time.
namespace limner::script {

/// A Display's Loop and Presenter, a step at a time: a page's own tasks run between a replay's ticks.
class Runner {
public:
    explicit Runner(Display& display) : display_(display) {}

    /// Lets a game that has stopped go on.
    void resume();
    bool ended() const;

    /// From the pixels of the canvas element to the game's.
    Point toCanvas(Point inWindow) const;
    /// Where the game lies among those pixels.
    PixelRect viewport() const;
    bool overlayTakes(const InputEvent& event);
    void input(const InputEvent& event);

    /// Gives how many ticks are due.
    int beginFrame(double seconds);
    void tick(const Update& update);
    void endTicks();
    /// Paints a frame and shows it, after opening the screen if need be. Unless the game `mayHaveWritten` to a
    /// component since the last tick or frame, instances that were made then are used again.
    void present(bool mayHaveWritten = true);

    /// Whether frames show the moment between two ticks, and what the overlay says of a recording.
    void setTimeline(bool interpolates, std::string_view status);
    void allowOverlay();
    bool allowsOverlay() const;
    bool isOverlayShown() const;

private:
    Display& display_;
};

/// Keeps reports back while a reading may still lack files, and then gives them, delivered or not.
void holdReports();
std::vector<std::string> releaseReports(bool deliver);

/// Each throws if a file has failed or has yet to arrive.
/// A map that `isLive` is kept in step with its files.
TileMap readMap(Display& display, std::string_view path, std::optional<int> onlyIn, bool isLive);
SpriteSheet readSheet(std::string_view path);
Shader readShader(std::string_view path);
Font readFont(Display& display, std::string_view path);
/// False if the page must be loaded again to show the change.
bool reloadFile(std::string_view path);

/// The Font of a TrueType, OpenType or WOFF file, and nothing for any other.
std::optional<Font> outlineFont(std::string_view path);
/// "image", "sound", "font" or "data".
std::string kindOfAsset(std::string_view path);
void showLoading(Display& display, double done);
void hideLoading(Display& display);
/// Gives the paths whose pictures the page may now free.
std::vector<std::string> unloadFile(Display& display, std::string_view path);

void reportImage(std::string_view path, std::string_view cause);
/// Whether some Image has that file.
bool isImageUsed(std::string_view path);
void forgetImage(std::string_view path);

/// True, if JavaScript has not refused them on their way here.
inline bool checkOptions(const net::ClientOptions& /*options*/) {
    return true;
}

/// One address for all the ways to spell the server that a client would use.
std::string serverOf(Display& display, const net::ClientOptions& options);
/// Before the client's first update(), offers the key of an earlier visit. A token comes first.
void offerGuestKey(net::Client& client, std::string_view key);

} // namespace limner::script
