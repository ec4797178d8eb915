// Which of a project's files its players are given. docs/projects.md states the rule.
#include "disk.hpp"
#include "encoding.hpp"
#include "page.hpp"
#include "project.hpp"
#include "words.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Pictures, sounds, fonts and maps, which are nobody's secret whatever they are called.
bool isMediaFile(const fs::path& file) {
    return hasExtension(file, {".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".tga",   ".svg",  ".ico",
                               ".wav", ".ogg", ".oga",  ".mp3", ".opus", ".flac", ".m4a", ".aac",   ".webm", ".ttf",
                               ".otf", ".ttc", ".woff", ".tmx", ".tsx",  ".tmj",  ".tsj", ".woff2", ".tx",   ".tj"});
}

bool isPageCode(const fs::path& file) {
    return hasExtension(file, {".html", ".htm", ".js", ".mjs", ".css"});
}

bool holdsAny(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](auto word) { return text.find(word) != std::string::npos; });
}

/// Tiled's and Aseprite's files, when they are saved under a name that any data might have.
bool isMapOrSheet(const fs::path& file, std::string_view text) {
    if (hasExtension(file, {".xml"})) return holdsAny(text, {"<map ", "<tileset ", "<template"});
    if (!hasExtension(file, {".json"})) return false;
    return holdsAny(text, {R"("tilewidth")", R"("type":"template")", R"("type": "template")"}) ||
           (holdsAny(text, {R"("frames")"}) && holdsAny(text, {R"("meta")"}));
}

/// In lower case, and without what may part its words.
std::string runTogether(const fs::path& name) {
    std::string text = lowered(name.native());
    std::erase_if(text, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return text;
}

bool hasPart(std::string_view name, std::initializer_list<std::string_view> words) {
    while (!name.empty())
        if (std::count(words.begin(), words.end(), takeUntil(name, ".")) > 0) return true;
    return false;
}

/// Such as "api_key.txt", "prod.env" or "certs", which are no part of any game.
bool isSecretName(const fs::path& name) {
    const std::string text = runTogether(name);
    return hasPart(text, {"env", "jwt", "certs"}) ||
           holdsAny(text, {"credential", "apikey", "jwtkey", "jwtsecret", "secretkey", "privatekey", "clientsecret",
                           "accesstoken", "serviceaccount", "idrsa", "ided25519", "idecdsa"}) ||
           hasExtension(name,
                        {".key", ".pem", ".der", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".gpg"});
}

/// Such as "key.js" or "secrets.json", which may as well be a game's as a password's. "secret-room.json" is a level.
bool isDoubtfulName(const fs::path& name) {
    const std::string text = runTogether(name);
    return hasPart(text, {"key", "token", "password", "passwords", "secrets"}) || holdsAny(text + '.', {"secret."});
}

/// Whether a script is written for Node, as a game's server is.
bool isNodeServer(const fs::path& file, std::string_view text) {
    if (!hasExtension(file, {".js", ".mjs", ".cjs", ".ts"})) return false;
    for (const std::string module : {"ws", "http", "https", "node:http", "node:https", "express", "socket.io"})
        for (const std::string& quoted : {'"' + module + '"', '\'' + module + '\''})
            if (holdsAny(text, {"require(" + quoted, "from " + quoted})) return true;
    return false;
}

/// As it is written, and as an address would have it.
void addName(std::set<std::string>& names, std::string_view text) {
    if (text.size() > 1000 || text.find('.') == std::string_view::npos) return;
    std::string name(text);
    names.insert(name);
    for (std::size_t at = 0; (at = name.find('%', at)) != std::string::npos && at + 2 < name.size(); ++at) {
        unsigned char byte = 0;
        if (std::from_chars(&name[at + 1], &name[at + 3], byte, 16).ptr == &name[at + 3])
            name.replace(at, 3, 1, static_cast<char>(byte));
    }
    names.insert(name);
}

/// Adds the last part of each path that `code` may hold. It need not parse the code: a name counts only if a file has
/// it.
void addNames(std::set<std::string>& names, std::string_view code) {
    struct Marks {
        std::string_view before, after;
    };
    // A name may hold the other kind of quote, or be followed by a query. HTML and CSS let it go without quotes.
    for (const auto [before, after] : {Marks{"\"/\\", "\""}, {"'/\\", "'"}, {"\"'`/", "`?#\\"}, {"=(/", ")> "}}) {
        std::size_t from = std::string_view::npos;
        bool isBare = false; // since a = or a (, and so not prose
        for (std::size_t at = 0; at < code.size(); ++at) {
            const char c = code[at];
            const bool closes = after.find(c) != std::string_view::npos;
            if (closes && from != std::string_view::npos && (isBare || before[0] != '='))
                addName(names, code.substr(from, at - from));
            if (closes || c == '\n') from = std::string_view::npos;
            if (before.find(c) != std::string_view::npos) from = at + 1;
            isBare = c == '=' || c == '(' || (isBare && !closes && c != '\n');
        }
    }
}

class AssetChoice {
public:
    explicit AssetChoice(const Project& project) : project_(project), files_(listProject(project.folder)) {
        if (project.language != Language::Js) return;
        encoding_ = encodingOf(fileBytes(project.folder / "index.html", 1024));
        const std::string page = textOf(project.folder / "index.html", encoding_);
        for (const ScriptTag& tag : scriptTagsIn(page))
            if (tag.source.kind == Reference::Kind::File && isPageCode(tag.source.path))
                loaded_.insert(tag.source.path);
    }

    std::vector<fs::path> choose() {
        const bool isPage = project_.language == Language::Js;
        std::vector<fs::path> undecided;
        for (const auto& [file, stamp] : files_) {
            const bool isEngines = std::count(engineScripts.begin(), engineScripts.end(), file.native()) > 0;
            if (*file.begin() == "server" && is_directory(project_.folder / "server")) continue;
            if (!isPage && isBuildInput(file) && !is_directory(project_.folder / file)) {
                if (*file.begin() != "tests") addNames(named_, searchableText(project_.folder / file));
            } else if (!isEngines) {
                undecided.push_back(file);
            }
        }
        // A page names scripts, which name more files.
        for (std::size_t before = 0; before != undecided.size();) {
            before = undecided.size();
            std::erase_if(undecided, [&](const fs::path& file) { return decide(file); });
        }
        for (const auto& [file, reason] : withheld_)
            report(inQuotes(file.native()) + " is not given to players: " + reason);
        return {given_.begin(), given_.end()};
    }

private:
    /// Why no player may have a file, if that is so.
    std::optional<std::string> whyPrivate(const fs::path& file, std::string_view text) const {
        if (*file.begin() == "server") return "it is part of the server";
        if (text.starts_with("LIMNPLAY") || text.starts_with("LIMNSAVE")) return "it is a recording or a save";
        if (holdsAny(text, {"PRIVATE KEY-----\n", "PRIVATE KEY-----\r", R"(PRIVATE KEY-----\n)", R"("client_secret")",
                            "aws_secret_access_key"}))
            return "it holds a private key";
        if (loaded_.contains(file) || isMediaFile(file) || isMapOrSheet(file, text)) return std::nullopt;
        if (isNodeServer(file, text)) return "it is part of the server";
        const bool isGames = named_.contains(file.filename()) && (*file.begin() == "assets" || isPageCode(file));
        if (std::any_of(file.begin(), file.end(), isSecretName) ||
            (!isGames && std::any_of(file.begin(), file.end(), isDoubtfulName)))
            return "its name is that of a key or a password. If it is neither, rename it";
        return std::nullopt;
    }

    /// False if it must be asked again once more files have been named.
    bool decide(const fs::path& file) {
        const bool isPage = project_.language == Language::Js;
        const bool isNeeded = *file.begin() == "assets" || (isPage && file == "index.html") || loaded_.contains(file) ||
                              named_.contains(file.filename());
        std::error_code gone;
        const fs::path real = canonical(project_.folder / file, gone);
        if (gone) return true;
        if (!isWithin(real, project_.folder)) {
            const std::string fault = inQuotes(file.native()) + " is a link to " + inQuotes(real.native()) +
                                      ", outside the project, and is not given to players. Copy it in instead";
            if (isNeeded) throw Error(fault);
            if (isMediaFile(file) || is_directory(real)) report(fault);
            return false;
        }
        if (!isNeeded && !isMediaFile(file) && !hasExtension(file, {".json", ".xml"})) return false;

        // The start of a picture or a sound is enough to tell that it is something else.
        const std::string text = isMediaFile(real) ? fileBytes(real, 4096) : searchableText(real);
        if (!isNeeded && !isMediaFile(file) && !isMapOrSheet(file, text)) return false;

        const fs::path target = real.lexically_relative(project_.folder);
        std::optional<std::string> refusal = whyPrivate(file, text);
        if (!refusal && target != file)
            refusal = files_.contains(target) ? whyPrivate(target, text) : "it is a link to a hidden or built file";
        if (refusal) {
            withheld_[file] = *refusal;
            return false;
        }
        withheld_.erase(file);
        if (files_.at(file).size > 256 << 20)
            throw Error(inQuotes(file.native()) + " is larger than the 256 MB that a game can read");
        if (isPage && isPageCode(file)) addNames(named_, textOf(real, encoding_));
        given_.insert(file);
        return true;
    }

    const Project& project_;
    Listing files_;
    std::string encoding_;      // of a page and its code
    std::set<fs::path> loaded_; // by the page's own <script> tags
    std::set<std::string> named_;
    std::map<fs::path, std::string> withheld_; // with the reason
    std::set<fs::path> given_;
};

} // namespace

std::vector<fs::path> Project::assets() const {
    return AssetChoice(*this).choose();
}

} // namespace limner
