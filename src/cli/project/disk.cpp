#include "disk.hpp"

#include "environment.hpp"

#include <cerrno>
#include <fstream>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Calls `write` to create a hidden file beside `file`, and then renames that to `file`.
template <class Write>
void replaceAtomically(const fs::path& file, const Write& write) {
    const fs::path draft = file.parent_path() / (".limner-" + std::to_string(os::processId()));
    std::error_code failure;
    create_directories(file.parent_path(), failure);
    if (!failure) failure = write(draft);
    if (!failure) rename(draft, file, failure);
    if (!failure) return;
    std::error_code ignored;
    remove(draft, ignored);
    throw diskError("write", file, failure.value());
}

} // namespace

fs::path resolvedPath(const fs::path& path) {
    const fs::path plain = fs::weakly_canonical(fs::absolute(path));
    return plain.has_filename() ? plain : plain.parent_path();
}

void readInChunks(const fs::path& file, const std::function<void(std::string_view)>& consume) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw diskError("read", file, errno);
    for (std::string part(256 << 10, '\0'); stream.read(part.data(), std::ssize(part)).gcount() > 0;)
        consume({part.data(), static_cast<std::size_t>(stream.gcount())});
    if (stream.bad()) throw diskError("read", file, errno);
}

void replaceFile(const fs::path& file, std::string_view bytes) {
    replaceAtomically(file, [&](const fs::path& draft) {
        std::ofstream stream(draft, std::ios::binary);
        stream << bytes;
        stream.close();
        return std::error_code(stream ? 0 : errno, std::generic_category());
    });
}

void replaceWithCopy(const fs::path& file, const fs::path& original) {
    if (const std::error_code error = os::File(original, os::File::Mode::Read).openError())
        throw diskError("read", original, error.value());
    replaceAtomically(file, [&](const fs::path& draft) {
        std::error_code failure;
        copy_file(original, draft, fs::copy_options::overwrite_existing, failure);
        return failure;
    });
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    path_ = os::createUniqueFolder(absolute(fs::temp_directory_path()) / "limner-", error);
    if (error) throw diskError("make", path_, error.value());
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

} // namespace limner
