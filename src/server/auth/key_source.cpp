#include "auth/key_source.hpp"

#include "native/disk.hpp"
#include "plain_text.hpp"
#include "words.hpp"

#include <cstdlib>
#include <filesystem>

namespace limner::net {
namespace {

/// What Windows PowerShell's > writes. Nothing unless it starts with a byte-order mark and is sound.
std::optional<std::string> fromUtf16(std::string_view bytes) try {
    const bool little = bytes.starts_with("\xff\xfe");
    if ((!little && !bytes.starts_with("\xfe\xff")) || bytes.size() % 2 != 0) return std::nullopt;
    std::u16string units;
    for (std::size_t i = 2; i < bytes.size(); i += 2) {
        const unsigned first = static_cast<unsigned char>(bytes[i]);
        const unsigned second = static_cast<unsigned char>(bytes[i + 1]);
        units += static_cast<char16_t>(little ? second << 8 | first : first << 8 | second);
    }
    const std::u8string text = std::filesystem::path(units).u8string();
    return std::string(text.begin(), text.end());
} catch (const std::filesystem::filesystem_error&) {
    return std::nullopt;
}

// The file is not named, since somebody may have given the key itself.
std::string readKeyFile(const std::string& path) {
    constexpr std::size_t longest = 64 << 10;
    const std::string cannot = "cannot read the file that --jwt-key names: ";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    std::string bytes(longest + 1, 0);
    if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0) throw Error(cannot + lastSystemError());
    if (bytes.size() > longest) throw Error(cannot + "it is larger than 64 kB, which no key is");
    return bytes;
}

} // namespace

std::string signInKey(const ServerOptions& options) {
    const bool inFile = !options.jwtKey.empty();
    const char* variable = std::getenv("LIMNER_JWT_KEY");
    if (!inFile && !variable) return {};
    std::string key = cleanKey(inFile ? readKeyFile(options.jwtKey) : variable);
    if (trimmed(key).empty())
        throw Error(inFile ? "the file that --jwt-key names is empty" : "LIMNER_JWT_KEY is empty");
    return key;
}

std::string cleanKey(std::string key) {
    key = fromUtf16(key).value_or(key);
    if (!isUtf8(key)) return key;
    if (key.starts_with("\xef\xbb\xbf")) key.erase(0, 3);
    for (std::size_t at = 0; (at = key.find("\r\n", at)) != std::string::npos;) key.erase(at, 1);
    key.erase(key.find_last_not_of("\r\n") + 1);
    return key;
}

} // namespace limner::net
