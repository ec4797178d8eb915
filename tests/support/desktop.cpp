#include "support/desktop.hpp"

#include "files.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <regex>
#include <stdexcept>
#include <thread>

namespace limner {

bool eventually(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    return true;
}

Desktop::Desktop(int depth)
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x" + std::to_string(depth), "-nolisten", "tcp",
               "-noreset"}) {
    std::string output;
    std::smatch number;
    const std::regex line("(^|\n)([0-9]+)\n");
    if (!eventually([&] { return std::regex_search(output = server_.output(), number, line) || server_.status(); }) ||
        number.empty())
        throw std::runtime_error("Xvfb did not start: " + output);
    setenv("DISPLAY", std::string(":").append(number[2]).c_str(), 1);

    setenv("LSAN_OPTIONS", "detect_leaks=0",
           1); // for programs started from here on, which lack main.cpp's suppressions

    // Openbox runs its start-up command once it is ready for windows.
    const Process& manager =
        manager_.emplace(std::vector<std::string>{"openbox", "--sm-disable", "--startup", "echo ready"});
    if (!eventually([&] { return manager.output().find("ready") != std::string::npos; }))
        throw std::runtime_error("openbox did not start: " + manager.output());
}

Desktop::~Desktop() {
    unsetenv("DISPLAY");
}

Picture Desktop::photograph(const std::string& window) {
    const Scratch scratch;
    Process camera({"import", "-silent", "-window", window, "PNG24:" + scratch.path("window.png")});
    if (camera.wait() != 0) throw std::runtime_error("import failed: " + camera.output());
    const Bitmap bitmap = readImage(scratch.path("window.png"));
    Picture picture{bitmap.width, bitmap.height, {}};
    for (const Pixel pixel : bitmap.pixels) picture.pixels.push_back(std::bit_cast<Color>(pixel));
    return picture;
}

Player::Player(Display& display, const std::string& title, Update update)
    : display_(display), update_(std::move(update)) {
    if (!display.frame(display.deltaTime(), update_)) throw std::runtime_error("the window did not open");
    window_ = std::to_string(std::stoul(xdotool({"search", "--sync", "--onlyvisible", "--name", title})));
    xdotool({"windowactivate", "--sync", "WINDOW"});
}

std::vector<std::string> Player::command(std::vector<std::string> arguments) const {
    std::replace(arguments.begin(), arguments.end(), std::string("WINDOW"), window_);
    arguments.insert(arguments.begin(), {"env", "LC_ALL=C.UTF-8", "xdotool"});
    return arguments;
}

std::string Player::xdotool(std::vector<std::string> arguments) {
    Process tool(command(std::move(arguments)));
    if (!until([&] { return tool.status().has_value(); }) || tool.wait() != 0)
        throw std::runtime_error("xdotool failed: " + tool.output());
    return tool.output();
}

void Player::xdotoolBetweenTicks(std::vector<std::string> arguments) const {
    Process tool(command(std::move(arguments)));
    if (tool.wait() != 0) throw std::runtime_error("xdotool failed: " + tool.output());
}

bool Player::until(const std::function<bool()>& done) {
    return eventually([&] {
        display_.frame(display_.deltaTime(), update_);
        return done();
    });
}

} // namespace limner
