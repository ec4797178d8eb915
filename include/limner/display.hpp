#pragma once

#include <limner/json.hpp>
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

/// How a Display starts. Flags on the command line override these.
struct DisplayOptions {
    /// The canvas's size. A window of another size shows it scaled to fit, at the screen's own resolution.
    int width = 480;
    int height = 270;
    std::string title = "Limner";
    /// Names the game's save and replays. By default, the project's `.limner-id` names the save.
    std::string id{};
    int tickRate = 60;     ///< Ticks a second, from 1 to 1000.
    bool pixelArt = false; ///< Images scale without smoothing.
    /// Whether pixel art grows only by whole numbers. Without it the canvas fills its window, with uneven pixels.
    bool integerScaling = true;
    int windowScale = 1; ///< The window opens this many times the size of the canvas.
    bool resizable = true;
    bool fullScreen = false;
    Renderer renderer = Renderer::Auto;
    bool headless = false;               ///< Runs without a window.
    std::optional<std::uint64_t> seed{}; ///< Seeds `random`. By default, each run differs.
    /// Whether F3 shows the debugging overlay. By default, it does so only under `limner run`.
    std::optional<bool> overlay{};
    std::string record{}; ///< A file to record the game in.
    std::string replay{}; ///< A recording that plays in place of the player.
    bool vsync = true;    ///< Whether `gl` waits for the screen, so that no frame tears. A page always does.
};

/// A World in a window, and the loop that runs it. Given `main`'s arguments, it gives the game --renderer,
/// --headless, --seed, --frames, --screenshot, --record, --replay, --overlay and --help.
class Display : public World {
public:
    SaveData save; ///< The game's saved keys and values.

    explicit Display(const DisplayOptions& options = {}, int argc = 0, const char* const* argv = nullptr);
    ~Display() override;

    /// Opens the window, and plays until stop() is called or the window is closed. It returns the exit status for
    /// `main`: 0 for success; 1 if the window, the screenshot, the recording or the replay failed; 2 for a bad command
    /// line; 75 to be restarted by `limner run`. A C++ game in a browser never returns from it: the locals of `main`
    /// live on, and stop() ends the program.
    /// In JavaScript, `display.run(update)`: it returns at once, with a promise of the game's end.
    int run(const Update& update = {});
    /// Ends run() after this tick.
    void stop();

    /// Runs one frame of run()'s loop, as if `seconds` had passed: it reads input, runs the ticks that are due, and
    /// draws. Returns false once the game has stopped. For tests and tools.
    bool frame(double seconds, const Update& update = {});
    /// The canvas as the last frame showed it, at the window's resolution.
    Picture picture();
    /// Writes picture() as a PNG. A failure is reported.
    bool screenshot(std::string_view path);

    /// The background is white until it is set.
    void backgroundColor(Color color);
    /// Sets the background to a linear gradient that runs towards a side.
    void lgradient(Side towards, Color from, Color to);
    /// Sets the background to a radial gradient, from the centre to the corners.
    void rgradient(Color center, Color corners);

    void fullScreen();
    void exitScreen();
    bool isFullScreen() const;
    void setTitle(std::string_view title);
    /// Sets the window's icon, or a page's favicon.
    void setIcon(const Image& image);
    /// Sizes the window, in place of `windowScale`. The canvas keeps its size, and is scaled to fit.
    void setWindowSize(int width, int height);
    void setVsync(bool on);
    bool vsync() const;
    /// Frames shown in the last second.
    double fps() const;
    /// The renderer in use. Until the first frame, it is the one that was asked for.
    Renderer renderer() const;
    /// An image's size in pixels. C++ reads the file now. JavaScript must first await loadImage().
    Point imageSize(const Image& image);
    /// Reads a Tiled map, or an LDtk project's first level, for one scene or for all. "world.ldtk#Cave" is the level or
    /// the whole world of that name. It shows for as long as the result lives. A failure is reported, and gives an
    /// empty map whose `error` says why.
    /// In JavaScript, `await display.loadMap(path, scene)`: a failure rejects, and the map lasts until destroy().
    [[nodiscard]] TileMap loadMap(std::string_view path, std::optional<int> onlyIn = {});
    /// Reads the JSON of an Aseprite sheet or a TexturePacker atlas, with its clips and slices. A failure is reported,
    /// and gives a red box.
    /// In JavaScript, `await display.loadSheet(path)`: a failure rejects.
    SpriteSheet loadSheet(std::string_view path);
    /// Reads a shader's source from a file. A failure is reported, and gives a shader that changes nothing.
    /// In JavaScript, `await display.loadShader(path)`: a failure rejects.
    Shader loadShader(std::string_view path);
    /// Reads a BMFont file, as text or XML, and gives the font at its own size. A .ttf, .otf or .woff file gives 16
    /// pixels. A failure is reported, and gives the default font.
    /// In JavaScript, `await display.loadFont(path)`: a failure rejects.
    Font loadFont(std::string_view path);

    /// Reads a UTF-8 file, without its byte-order mark and with LF for CRLF. A failure is reported, and gives nothing.
    /// Under `limner run`, `onChange` is given the new text when the file changes; without it, the game starts again.
    /// In JavaScript, `await display.loadText(path, onChange)`: a failure rejects.
    std::string loadText(std::string_view path, std::function<void(const std::string&)> onChange = {});
    /// The same for a file's bytes.
    /// In JavaScript, `await display.loadBytes(path, onChange)`: it gives a Uint8Array.
    std::vector<std::uint8_t> loadBytes(std::string_view path,
                                        std::function<void(const std::vector<std::uint8_t>&)> onChange = {});
    /// The same for JSON. A failure gives null.
    /// In JavaScript, `await display.loadJson(path, onChange)`: it gives plain values.
    Json loadJson(std::string_view path, std::function<void(const Json&)> onChange = {});

    /// Loads images, sounds, fonts and data files, and then calls `onDone`, just before a tick. Ticks wait meanwhile,
    /// behind a loading screen. With `onProgress`, which is given from 0 to 1, they go on and the game draws its own.
    /// In JavaScript, `await display.preload(paths, onProgress)`: it works before run(), and rejects if any file fails.
    void preload(std::vector<std::string> paths, std::function<void()> onDone = {},
                 std::function<void(double done)> onProgress = {});
    /// Frees what the display keeps of a file. An image that is drawn afterwards is read again.
    /// In JavaScript, `display.unload(path)`.
    void unload(std::string_view path);

    /// Reads one of the game's own flags, which then appears in --help. Once a game has read a flag or an option, run()
    /// refuses unknown arguments.
    bool flag(std::string_view name, std::string_view help);
    /// Reads a flag that has a value: a whole number within a range, or text.
    int option(std::string_view name, int fallback, int least, int most, std::string_view help);
    std::string option(std::string_view name, std::string_view fallback, std::string_view help);
    /// Every argument that neither Display, flag() nor option() has taken.
    std::vector<std::string> args();

    /// For the engine's own use.
    DisplayParts& parts() const { return *parts_; }

private:
    friend class TestDisplay;

    explicit Display(std::unique_ptr<DisplayParts> parts);

    std::unique_ptr<DisplayParts> parts_;
};

} // namespace limner
