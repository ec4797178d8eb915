#include "auth/key_source.hpp"

#include "native/disk.hpp"
#include "outbound/detached.hpp"
#include "plain_text.hpp"
#include "strings.hpp"

#include <cstdlib>
#include <filesystem>

namespace limner::net {
namespace {

constexpr std::size_t longestKeyText = 256 << 10;
constexpr std::chrono::seconds fetchTimeout{10};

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
    const std::string cannot = "cannot read the file that --jwt-key names: ";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    std::string bytes(longestKeyText + 1, 0);
    if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0) throw Error(cannot + lastSystemError());
    if (bytes.size() > longestKeyText) throw Error(cannot + "it is larger than 256 kB, which no key is");
    std::string key = cleanKey(std::move(bytes));
    if (trimmed(key).empty()) throw Error("the file that --jwt-key names is empty");
    return key;
}

} // namespace

std::optional<KeySource> KeySource::configuredBy(const ServerOptions& options) {
    const bool byFlag = !options.jwtKey.empty();
    const char* variable = std::getenv("LIMNER_JWT_KEY");
    if (!byFlag && !variable) return std::nullopt;
    const std::string setting = byFlag ? options.jwtKey : cleanKey(variable);

    KeySource source;
    if (HttpUrl::hasHttpScheme(trimmed(setting))) {
        try {
            source.url_ = HttpUrl::parse(trimmed(setting));
        } catch (const Error& error) {
            throw Error(std::string("cannot fetch the JWT keys: ") + error.what());
        }
    } else if (byFlag) {
        std::error_code reportedByRead;
        source.path_ = setting;
        source.isRegularFile_ = std::filesystem::is_regular_file(setting, reportedByRead);
    } else {
        if (trimmed(setting).empty()) throw Error("LIMNER_JWT_KEY is empty");
        source.text_ = setting;
    }
    return source;
}

KeySource KeySource::ofText(std::string text) {
    KeySource source;
    source.text_ = std::move(text);
    return source;
}

HttpDocument KeySource::read(const std::stop_token& stop) const {
    if (!url_) return {path_.empty() ? text_ : runDetached(stop, [path = path_] { return readKeyFile(path); })};
    try {
        HttpDocument document = httpGet(*url_, longestKeyText, fetchTimeout, stop);
        document.body = cleanKey(std::move(document.body));
        return document;
    } catch (const Error& error) {
        throw Error("cannot fetch the JWT keys from " + url_->authority + ": " + error.what());
    }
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
