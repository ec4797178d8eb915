// A Display's text, binary and JSON files. JavaScript's wait for the network, and are in js/browser/data_files.ts.
#include "display_parts.hpp"
#include "formats.hpp"
#include "game_files.hpp"
#include "live_files.hpp"
#include "plain_text.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

namespace limner {
namespace {

std::string textOfFile(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) throw Error("it is UTF-16; save it as UTF-8");
    if (!net::isUtf8(bytes)) throw Error("it is not UTF-8; save it as that");
    bytes = withoutByteOrderMark(bytes);
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t at = 0; at < bytes.size(); ++at)
        if (bytes[at] != '\r' || bytes.substr(at + 1, 1) != "\n") text += bytes[at];
    return text;
}

/// Under `limner run`, calls `reload` when the file changes, in place of what an earlier load asked for. Without one,
/// the game starts again.
void watchDataFile(DisplayParts& parts, const std::string& path, std::function<void()> reload) {
    const auto owner = parts.dataWatchers[path] = std::make_shared<char>();
    onFileChange(path, owner, [reload = std::move(reload)] {
        if (reload) reload();
        return reload != nullptr;
    });
}

template <class Value, class Decode>
Value loadDataFile(DisplayParts& parts, std::string_view name, std::function<void(const Value&)> onChange,
                   Decode decode) try {
    const std::string path(name);
    const auto read = [path, decode] { return decode(readFile(path)); };
    if (filesAreLive()) {
        std::function<void()> reload;
        if (onChange) reload = [read, onChange = std::move(onChange)] { onChange(read()); };
        watchDataFile(parts, path, std::move(reload));
    }
    return read();
} catch (const Error& error) {
    report("cannot load the file " + inQuotes(name) + ": " + error.what());
    return {};
}

} // namespace

// NOLINTBEGIN(readability-make-member-function-const): they change what the display watches
std::string Display::loadText(std::string_view path, std::function<void(const std::string&)> onChange) {
    return loadDataFile(*parts_, path, std::move(onChange), textOfFile);
}

std::vector<std::uint8_t> Display::loadBytes(std::string_view path,
                                             std::function<void(const std::vector<std::uint8_t>&)> onChange) {
    return loadDataFile(*parts_, path, std::move(onChange),
                        [](std::string_view bytes) { return std::vector<std::uint8_t>(bytes.begin(), bytes.end()); });
}

Json Display::loadJson(std::string_view path, std::function<void(const Json&)> onChange) {
    return loadDataFile(*parts_, path, std::move(onChange),
                        [](std::string_view bytes) { return readJson(textOfFile(bytes)); });
}
// NOLINTEND(readability-make-member-function-const)

} // namespace limner
