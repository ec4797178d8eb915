#pragma once

#include <limner/picture.hpp>
#include <limner/save_data.hpp>
#include <limner/sprite_sheet.hpp>
#include <limner/tile_map.hpp>
#include <limner/world.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

struct DisplayParts;

enum class Renderer : std::uint8_t {
    Auto, ///< Gl where there is a real GPU, and Cpu where OpenGL is missing or emulated.
    Gl,
    Cpu,
};

/// The command line overrides these.
struct DisplayOptions {
    int width = 480; ///< The canvas. A window of another size shows it scaled to fit, at the screen's own resolution.
    int height = 270;
    std::string title = "Limner";
    std::string id{}; ///< Names its save and its replays. Without one, the project's `.limner-id` names the save.
    int tickRate = 60;
    bool pixelArt = false; ///< Images scale without smoothing, and the canvas by whole numbers.
    int windowScale = 1;   ///< The window opens this many times the size of the canvas.
    bool resizable = true;
    bool fullScreen = false;
    Renderer renderer = Renderer::Auto;
    bool headless = false;               ///< No window.
    std::optional<std::uint64_t> seed{}; ///< Without one, each run differs.
    std::optional<bool> overlay{};       ///< Whether F3 shows the debugging overlay. Unset, only under `limner run`.
    std::string record{};                ///< A file to record the game in.
    std::string replay{};                ///< A recording that plays in place of the player.
};

/// A World in a window, and the loop that runs it. Given `main`'s arguments, it gives the game --renderer,
/// --headless, --seed, --frames, --screenshot, --record, --replay, --overlay and --help.
class Display : public World {
public:
    SaveData save;

    explicit Display(const DisplayOptions& options = {}, int argc = 0, const char* const* argv = nullptr);
    ~Display() override;

    /// Opens the window and plays until stop() or until it is closed. Returns the exit status for `main`: 0, 1 if
    /// the window, the screenshot, the recording or the replay failed, 2 for a bad command line, or 75 to be
    /// started again by `limner run`. In a browser it does not return once the game has begun: the locals of `main`
    /// live on, and stop() ends the program.
    /// In JavaScript, `display.run(update)`: it returns at once, with a promise of the game's end.
    int run(const Update& update = {});
    /// Ends run() after this tick.
    void stop();

    /// One turn of run()'s loop, as if `seconds` had passed: reads input, runs the ticks that are due, and shows a
    /// frame. False once the game has stopped. For tests and tools.
    bool frame(double seconds, const Update& update = {});
    /// The canvas as the last frame showed it, at the window's resolution.
    Picture picture();
    /// Writes picture() as a PNG. A failure is reported.
    bool screenshot(std::string_view path);

    /// The background is white until it is set.
    void backgroundColor(Color color);
    /// A gradient that runs towards a side.
    void lgradient(Side towards, Color from, Color to);
    /// A gradient from the centre out to the corners.
    void rgradient(Color center, Color corners);

    void fullScreen();
    void exitScreen();
    bool isFullScreen() const;
    void setTitle(std::string_view title);
    /// Frames shown in the last second.
    double fps() const;
    /// Gl or Cpu once the first frame is shown; until then, what was asked for.
    Renderer renderer() const;
    /// A picture's size in pixels. This reads its file now, which spares the frame that first draws it.
    Point imageSize(const Image& image);
    /// Reads a map that Tiled saved, as TMX or JSON, for one scene or for all. It shows for as long as the result
    /// lasts. A failure is reported, and gives an empty map that holds the `error`.
    /// In JavaScript, `await display.loadMap(path, scene)`: a failure rejects, and the map lasts until destroy().
    [[nodiscard]] TileMap loadMap(std::string_view path, std::optional<int> onlyIn = {});
    /// Reads a sheet that Aseprite exported as JSON, with its tags as clips, and a slice named "hitbox" as its hit box.
    /// A failure is reported, and gives a red box.
    /// In JavaScript, `await display.loadSheet(path)`: a failure rejects.
    SpriteSheet loadSheet(std::string_view path);

    /// The game's own flags, which also appear in --help. Once a game asks for one, run() refuses all that it has
    /// not asked for.
    bool flag(std::string_view name, std::string_view help);
    int option(std::string_view name, int fallback, int least, int most, std::string_view help);
    std::string option(std::string_view name, std::string_view fallback, std::string_view help);
    /// Every argument that is not Display's own nor asked for above, for the game to read as it likes.
    std::vector<std::string> args();

    /// For the engine's own use.
    DisplayParts& parts() const { return *parts_; }

private:
    friend class TestDisplay;

    explicit Display(std::unique_ptr<DisplayParts> parts);

    std::unique_ptr<DisplayParts> parts_;
};

} // namespace limner
