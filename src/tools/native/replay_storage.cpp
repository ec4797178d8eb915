#include "replay_storage.hpp"

#include "file.hpp"
#include "native/disk.hpp"

#include <filesystem>
#include <fstream>
#include <tuple>

namespace limner {
namespace {

/// Keeps a typing mistake such as `--record main.cpp` from overwriting a file.
bool isOtherFile(const std::string& path, std::string_view recording) {
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) return true; // reading it might never end
    std::string head(8, '\0');
    head.resize(std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
    return !recording.starts_with(head);
}

class RecordingFile {
public:
    explicit RecordingFile(const std::string& path) : file_(path, os::File::Mode::Overwrite) {}

    /// Returns the cause of a failure, or an empty string.
    std::string add(const ReplayWriter::Chunk& piece) {
        const std::error_code error = file_.writeAt(piece.offset, piece.bytes);
        if (!error) {
            lastOffset_ = piece.offset;
            last_ = piece.bytes;
            return {};
        }
        // On a full disk, part of the piece may have overwritten the old checksum. Restore the last valid end.
        if (!file_.truncate(lastOffset_ + last_.size())) std::ignore = file_.writeAt(lastOffset_, last_);
        return error.message();
    }

private:
    std::size_t lastOffset_ = 0;
    std::string last_;
    os::File file_;
};

} // namespace

ReplayController::Sink recordingAt(const std::string& path) {
    return [path, file = std::shared_ptr<RecordingFile>()](const ReplayWriter::Chunk& piece) mutable -> std::string {
        if (!file) {
            if (isOtherFile(path, piece.bytes)) return "it is there already, and is not a replay";
            file = std::make_shared<RecordingFile>(path);
        }
        return file->add(piece);
    };
}

std::string readRecording(const std::string& path) {
    return readWhole(path);
}

} // namespace limner
