// The other side is js/host/recording.ts.
#include "replay_storage.hpp"

#include "game_files.hpp"
#include "web/host.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT(keepRecording)
void keepRecording(const char* name, std::size_t size, std::size_t offset, const char* bytes, std::size_t count);

} // namespace host

ReplayController::Sink recordingAt(const std::string& path) {
    return [path](const ReplayWriter::Chunk& chunk) {
        host::keepRecording(path.data(), path.size(), chunk.offset, chunk.bytes.data(), chunk.bytes.size());
        return std::string();
    };
}

std::string readRecording(const std::string& path) {
    return readFile(path);
}

} // namespace limner
