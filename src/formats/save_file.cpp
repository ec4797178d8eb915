#include "save_file.hpp"

namespace limner {
namespace {

constexpr FileFormat saveFormat{"LIMNSAVE", 1, "save"};

} // namespace

void transfer(Writer& out, const SaveValues& values) {
    out.varint(values.size());
    for (const auto& [key, value] : values) {
        out.bytes(key, 0);
        out.bytes(value, 0);
    }
}

void transfer(Reader& in, SaveValues& values) {
    std::size_t count = 0;
    for (in.varint(count, in.left()); count > 0 && in.ok(); --count) {
        std::string key;
        in.bytes(key, in.left());
        in.bytes(values[key], in.left());
    }
}

std::string writeSave(const SaveValues& values) {
    std::string file = saveFormat.header();
    Writer out(file);
    transfer(out, values);
    Checksum checksum;
    checksum.add(file);
    return file += checksum.trailer();
}

CheckedFile readSave(std::string_view file, SaveValues& values) {
    CheckedFile found = checkFile(file, saveFormat);
    if (!found.problem.empty()) return found;
    Reader in(found.body);
    transfer(in, values);
    if (in.finished()) return found;
    values.clear();
    return {{}, "it is damaged: its values cannot be read"};
}

} // namespace limner
