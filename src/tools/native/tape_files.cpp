#include "tape_files.hpp"

#include "native/disk.hpp"

#include <fcntl.h>

#include <fstream>

namespace limner {
namespace {

/// A slip such as `--record main.cpp` must cost nothing.
bool holdsSomethingElse(const std::string& path, std::string_view recording) {
    std::string head(8, '\0');
    head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
    return !recording.starts_with(head);
}

} // namespace

Tape::Sink recordingAt(const std::string& path) {
    return [path, file = std::shared_ptr<OpenFile>()](const ReplayWriter::Piece& piece) mutable -> std::string {
        if (!file) {
            if (holdsSomethingElse(path, piece.bytes)) return "it is there already, and is not a replay";
            file = std::make_shared<OpenFile>(path, O_WRONLY | O_CREAT | O_TRUNC);
        }
        return file->isOpen() && file->writeAt(piece.offset, piece.bytes) ? "" : lastSystemError();
    };
}

std::string readRecording(const std::string& path) {
    return readWhole(path);
}

} // namespace limner
