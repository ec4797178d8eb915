// XML, JSON, compressed data and paths, as js/host/formats.ts reads them.
#include "decompress.hpp"
#include "node.hpp"
#include "strings.hpp"
#include "web/host.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT(parseXml) int parseXml(const char* bytes, std::size_t size);
LIMNER_IMPORT(parseJson) int parseJson(const char* bytes, std::size_t size);
LIMNER_IMPORT(decompress) int decompress(const char* bytes, std::size_t size, std::size_t most, bool zstd);
LIMNER_IMPORT(pathBeside) int pathBeside(const char* file, std::size_t fileSize, const char* named, std::size_t size);

} // namespace host

namespace {

/// Each step is a sign and a name, and for some a value, all ended by NULs.
void playSteps(std::string_view steps, ParseEvents& events) {
    const auto next = [&steps] { return takeUntil(steps, {"\0", 1}); };
    while (!steps.empty()) {
        const std::string_view step = next();
        const std::string_view name = step.substr(1);
        switch (step[0]) {
        case '{':
        case '[': events.openJson(std::string(name), step[0] == '['); break;
        case '=': events.addJsonValue(std::string(name), std::string(next()), Properties::Kind::Text); break;
        case '#': events.addJsonValue(std::string(name), std::string(next()), Properties::Kind::Number); break;
        case '?': events.addJsonValue(std::string(name), std::string(next()), Properties::Kind::Flag); break;
        case '0': events.addJsonNull(std::string(name)); break;
        case '"': events.addText(name); break;
        default: events.close();
        }
    }
}

} // namespace

Node parseXml(std::string_view bytes) {
    TreeBuilder tree;
    playSteps(host::takeReplyOrThrow(host::parseXml(bytes.data(), bytes.size())), tree);
    return tree.finish();
}

void parseJson(std::string_view bytes, ParseEvents& events) {
    playSteps(host::takeReplyOrThrow(host::parseJson(bytes.data(), bytes.size())), events);
}

void decompressZlib(std::string_view bytes, std::size_t most, const WriteBytes& write) {
    write(host::takeReplyOrThrow(host::decompress(bytes.data(), bytes.size(), most, false)));
}

void decompressZstd(std::string_view bytes, std::size_t most, const WriteBytes& write) {
    write(host::takeReplyOrThrow(host::decompress(bytes.data(), bytes.size(), most, true)));
}

std::string pathBeside(const std::string& file, std::string_view named) {
    return host::takeReply(host::pathBeside(file.data(), file.size(), named.data(), named.size()));
}

} // namespace limner
