// The other side is js/host/recording.ts.
#include "tape_files.hpp"

#include "game_files.hpp"
#include "web/host.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT(keepRecording)
void keepRecording(const char* name, std::size_t size, std::size_t offset, const char* bytes, std::size_t count);

} // namespace host

Tape::Sink recordingAt(const std::string& path) {
    return [path](const ReplayWriter::Piece& piece) {
        host::keepRecording(path.data(), path.size(), piece.offset, piece.bytes.data(), piece.bytes.size());
        return std::string();
    };
}

std::string readRecording(const std::string& path) {
    return readFile(path);
}

} // namespace limner
