#include "replay_storage.hpp"

#include "native/disk.hpp"

#include <fcntl.h>

#include <filesystem>
#include <fstream>

namespace limner {
namespace {

/// A slip such as `--record main.cpp` must cost nothing.
bool holdsSomethingElse(const std::string& path, std::string_view recording) {
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) return true; // reading it might never end
    std::string head(8, '\0');
    head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
    return !recording.starts_with(head);
}

class RecordingFile {
public:
    explicit RecordingFile(const std::string& path) : file_(path, O_WRONLY | O_CREAT | O_TRUNC) {}

    /// Gives the cause of a failure.
    std::string add(const ReplayWriter::Chunk& piece) {
        if (file_.isOpen() && file_.writeAt(piece.offset, piece.bytes)) {
            lastOffset_ = piece.offset;
            last_ = piece.bytes;
            return {};
        }
        std::string cause = lastSystemError();
        // A full disk may have taken part of the piece, over the old seal.
        if (file_.truncate(lastOffset_ + last_.size())) file_.writeAt(lastOffset_, last_);
        return cause;
    }

private:
    std::size_t lastOffset_ = 0;
    std::string last_;
    OpenFile file_;
};

} // namespace

ReplayController::Sink recordingAt(const std::string& path) {
    return [path, file = std::shared_ptr<RecordingFile>()](const ReplayWriter::Chunk& piece) mutable -> std::string {
        if (!file) {
            if (holdsSomethingElse(path, piece.bytes)) return "it is there already, and is not a replay";
            file = std::make_shared<RecordingFile>(path);
        }
        return file->add(piece);
    };
}

std::string readRecording(const std::string& path) {
    return readWhole(path);
}

} // namespace limner
