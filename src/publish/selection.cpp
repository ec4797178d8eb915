#include "selection.hpp"

#include "code_strings.hpp"
#include "encoding.hpp"
#include "git_ignore.hpp"
#include "page.hpp"

#include <algorithm>
#include <optional>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Images, sounds, fonts, shaders, and Tiled's and LDtk's files. A ".tsx" may be TypeScript, so that is recognised by
/// its contents.
bool hasMediaExtension(const fs::path& file) {
    return hasExtension(file,
                        {".png", ".jpg", ".jpeg", ".gif",  ".webp", ".avif", ".bmp",   ".tga",   ".svg",
                         ".ico", ".wav", ".ogg",  ".oga",  ".mp3",  ".opus", ".m4a",   ".flac",  ".aac",
                         ".mp4", ".ttf", ".webm", ".otf",  ".ttc",  ".woff", ".woff2", ".tmx",   ".tmj",
                         ".tsj", ".tx",  ".tj",   ".glsl", ".frag", ".fnt",  ".ldtk",  ".ldtkl", ".tiled-project"});
}

/// Whether a file is for the author's tools, so that nobody misses it among the players' files.
bool isForTools(const fs::path& file) {
    return isBuildInput(file) || isTypeScript(file) || hasExtension(file, {".md"}) || file == "tsconfig.json" ||
           file == "jsconfig.json";
}

/// The files that an import may mean in TypeScript, besides the one that it spells out.
std::vector<std::string> impliedModules(const std::string& path) {
    if (path.ends_with(".js") || path.ends_with(".mjs")) return {path.substr(0, path.size() - 2) + "ts"};
    if (!path.starts_with('.')) return {};
    return {path + ".ts", path + ".js", path + "/index.ts", path + "/index.js"};
}

/// A pattern for os::matchesGlob(), with a * for each gap.
std::string globOf(std::string_view path) {
    std::string glob;
    while (!path.empty()) {
        const bool isGap = path.starts_with(stringGap);
        if (std::string_view("*?[\\").find(path[0]) != std::string_view::npos) glob += '\\';
        glob += isGap ? '*' : path[0];
        path.remove_prefix(isGap ? stringGap.size() : 1);
    }
    return glob;
}

} // namespace

class Selector::Search {
public:
    Search(const fs::path& folder, Entry entry, std::map<fs::path, CachedFile>& cache)
        : folder_(folder), entry_(entry), files_(entry == Entry::Site ? listSite(folder) : listProject(folder)),
          git_(folder), cache_(cache) {}

    Selection run() && {
        std::erase_if(cache_, [&](const auto& cached) { return !files_.contains(cached.first); });
        findGames();
        for (const auto& [file, stamp] : files_) start(file);
        while (!pending_.empty()) {
            const Visit visit = std::move(pending_.back());
            pending_.pop_back();
            follow(visit);
        }
        for (const auto& [file, stamp] : files_) {
            const bool isNoAsset = isForTools(file) || isInServerFolder(file) || isEngineFile(file);
            if (!isNoAsset && !result_.given.contains(file)) result_.leftOut.push_back(file);
        }
        return std::move(result_);
    }

private:
    /// A file whose references are to be followed, and the page that loads it. For C++ the page is empty.
    struct Visit {
        fs::path file, page;

        bool operator<(const Visit& other) const { return std::tie(file, page) < std::tie(other.file, other.page); }
    };

    bool isCpp() const { return entry_ == Entry::CppGame || entry_ == Entry::CppServer; }
    static bool isInServerFolder(const fs::path& file) { return *file.begin() == "server" && file != "server"; }

    /// Finds the folders that are published whole, and those that are never published.
    void findGames() {
        assets_ = unignorable_ = {"assets"};
        private_ = {"server", "build"};
        if (entry_ == Entry::Rooms) {
            private_.erase("server");
            assets_.insert("server");
            unignorable_.insert("server");
        }
        std::vector<fs::path> pages;
        for (const auto& [file, stamp] : files_)
            if (entry_ == Entry::Site && file.filename() == "index.html") pages.push_back(file);
        std::ranges::sort(pages, {}, [](const fs::path& page) { return page.parent_path(); }); // the outer ones first
        for (const fs::path& page : pages) {
            if (!exclusionReason(page).empty()) continue;
            const fs::path game = page.parent_path();
            assets_.insert(game / "assets");
            if (isExportedSite(folder_ / game)) {
                exports_.insert(game);
                unignorable_.insert(game / "assets");
            } else if (referencesOf(page, page).isGamePage) {
                unignorable_.insert(game / "assets");
                private_.insert({game / "server", game / "build"});
            }
        }
    }

    static std::optional<fs::path> enclosingFolder(const std::set<fs::path>& folders, fs::path file) {
        for (; !folders.contains(file); file = file.parent_path())
            if (file.empty()) return std::nullopt;
        return file;
    }

    void start(const fs::path& file) {
        if (enclosingFolder(exports_, file)) {
            if (isAllowed(file, {})) result_.given[file] = files_.at(file);
        } else if (isCpp() && isBuildInput(file)) {
            if (*file.begin() != "tests" && (entry_ == Entry::CppServer || !isInServerFolder(file)))
                pending_.push_back({file, {}});
        } else if (const auto assets = enclosingFolder(assets_, file)) {
            publish(file, {file, isCpp() ? fs::path() : assets->parent_path() / "index.html"}, true);
        } else if (isEntry(file) && exclusionReason(file).empty()) {
            publish(file, {file, file}, true);
        }
    }

    bool isEntry(const fs::path& file) {
        if (entry_ != Entry::Site) return entry_ == Entry::Page && file == "index.html";
        // Browsers and search engines ask for the last two by themselves.
        return file.filename() == "index.html" || (isPage(file) && referencesOf(file, file).isGamePage) ||
               isEngineFile(file) || file == "favicon.ico" || file == "robots.txt";
    }

    const FileReferences& referencesOf(const fs::path& file, const fs::path& page) {
        CachedFile& cached = cache_[file];
        if (const os::FileStamp& stamp = files_.at(file); cached.stamp != stamp) {
            const bool needsEncoding = hasExtension(file, {".js", ".mjs", ".cjs", ".css"}) || isTypeScript(file);
            cached = {stamp, findReferences(folder_ / file, needsEncoding ? encodingOfPage(page) : "")};
        }
        return cached.references;
    }

    std::string encodingOfPage(const fs::path& page) const try {
        return fallbackEncoding(fileBytes(folder_ / page, 1024));
    } catch (const Error&) {
        return fallbackEncoding("");
    }

    void follow(const Visit& visit) {
        const FileReferences& references = referencesOf(visit.file, visit.page);
        result_.joinsRoom |= references.joinsRoom;
        for (const FileReference& reference : references.paths) {
            const auto from = [&](const fs::path& file, const std::string& path) {
                return publishNamed(file.parent_path(), path, reference.isMediaOnly, visit);
            };
            if (reference.base == FileReference::Base::Page && from(visit.page, reference.path)) continue;
            const auto mapped =
                reference.base == FileReference::Base::Import ? remapped(reference.path, visit) : std::nullopt;
            bool isFound = false;
            if (mapped)
                isFound = from(visit.page, *mapped);
            else if (!isCpp() || reference.base != FileReference::Base::Page)
                isFound = from(visit.file, reference.path);
            if (isFound || reference.base != FileReference::Base::Import || !isTypeScript(visit.file)) continue;
            for (const std::string& path : impliedModules(reference.path))
                if (from(visit.file, path)) break;
        }
    }

    /// Applies the longest matching entry of the page's import map.
    std::optional<std::string> remapped(const std::string& path, const Visit& visit) {
        std::optional<std::string> address;
        if (!files_.contains(visit.page)) return address;
        for (const auto& [name, target] : referencesOf(visit.page, visit.page).importMap)
            if (path == name || (name.ends_with('/') && path.starts_with(name)))
                address = target + path.substr(name.size());
        return address;
    }

    /// Publishes the files that a path names, read both as a URL and literally. Returns whether there were any.
    bool publishNamed(const fs::path& base, const std::string& written, bool isMediaOnly, const Visit& by) {
        const PageUrl address(written);
        if (address.kind != PageUrl::Kind::File) return false;
        bool isFound = false;
        for (const fs::path& spelling : std::set<fs::path>{address.path, fs::path(written).relative_path()}) {
            const fs::path path = (written.starts_with('/') ? spelling : base / spelling).lexically_normal();
            const bool isExact = path.native().find(stringGap) == std::string::npos;
            if (warnIfRemoved(path, by.file)) return true;
            if (isExact && !files_.contains(path)) warnIfBuilt(path, by.file);
            for (const fs::path& file : isExact ? fileAt(path) : filesMatching(path)) {
                if (isMediaOnly && !isMedia(file) && !isChunkOf(file, by)) continue;
                publish(file, by, isExact);
                isFound = true;
            }
        }
        return isFound;
    }

    /// Whether this is a script that Limner no longer has. A site may keep one, with the limner.js of its time.
    bool warnIfRemoved(const fs::path& file, const fs::path& referrer) {
        const std::string step(upgradeStepFor(file));
        if (step.empty() || (entry_ == Entry::Site && files_.contains(file))) return false;
        if (allowed_.try_emplace(file, false).second)
            result_.warnings.push_back(inQuotes(referrer.native()) + " names " + file.filename().native() + ", but " +
                                       step);
        return true;
    }

    /// Build output is not in the listing, so without this warning it would be left out silently.
    void warnIfBuilt(const fs::path& file, const fs::path& referrer) {
        const bool isBuilt =
            std::ranges::any_of(file, [](const fs::path& name) { return name == "build" || name == "node_modules"; });
        std::error_code missing;
        if (!isBuilt || isEngineFile(file) || !is_regular_file(folder_ / file, missing) ||
            !allowed_.try_emplace(file, false).second)
            return;
        warn(file, referrer, "it is in build/ or node_modules/. To give it, copy it into assets/");
    }

    void warn(const fs::path& file, const fs::path& referrer, const std::string& reason) {
        result_.warnings.push_back(inQuotes(file.native()) + " is not given to players" +
                                   (referrer == file ? "" : ", though " + inQuotes(referrer.native()) + " names it") +
                                   ": " + reason);
    }

    bool isMedia(const fs::path& file) {
        return hasMediaExtension(file) || (isData(file) && referencesOf(file, {}).isMapOrSheet);
    }

    /// Webpack's loader contains only the extension of a chunk's name.
    bool isChunkOf(const fs::path& file, const Visit& loader) {
        return referencesOf(loader.file, loader.page).isWebpackChunk &&
               (hasExtension(file, {".css"}) ||
                (hasExtension(file, {".js"}) && referencesOf(file, loader.page).isWebpackChunk));
    }

    /// Returns at most one file. A link to a folder outside the project stands for everything under it.
    std::vector<fs::path> fileAt(const fs::path& path) const {
        for (fs::path each = path; each.has_relative_path(); each = each.parent_path())
            if (const auto found = files_.find(each);
                found != files_.end() && (each == path || found->second == os::FileStamp()))
                return {each};
        return {};
    }

    const std::vector<fs::path>& filesMatching(const fs::path& pattern) {
        const auto [found, isNew] = matches_.try_emplace(pattern);
        if (!isNew) return found->second;
        const std::string glob = globOf(pattern.native());
        const fs::path folder = fs::path(pattern.native().substr(0, pattern.native().find(stringGap))).parent_path();
        for (auto each = files_.lower_bound(folder); each != files_.end() && isWithin(each->first, folder); ++each)
            if (os::matchesGlob(glob, each->first)) found->second.push_back(each->first);
        return found->second;
    }

    void publish(const fs::path& file, const Visit& by, bool isNeeded) {
        if ((isCpp() && isBuildInput(file)) || !isAllowed(file, by.file, isNeeded)) return;
        result_.given[file] = files_.at(file);
        if (isEngineFile(file) || enclosingFolder(exports_, file)) return;
        if (entry_ == Entry::Site && isPage(by.file) && isTypeScript(file))
            result_.warnings.push_back(inQuotes(by.file.native()) + " names " + inQuotes(file.native()) +
                                       ", and no browser runs TypeScript. Serve what `limner export --web` makes");
        if (isPage(file) && referencesOf(file, file).isGamePage) result_.gamePages.insert(file);
        const Visit visit{file, isPage(file) ? file : by.page};
        if (visited_.insert(visit).second) pending_.push_back(visit);
    }

    /// Whether a file may be published. If not, the reason is recorded once.
    bool isAllowed(const fs::path& file, const fs::path& referrer, bool isNeeded = false) {
        const auto [entry, isNew] = allowed_.try_emplace(file, false);
        if (!isNew) return entry->second;
        std::error_code gone;
        const fs::path real = canonical(folder_ / file, gone);
        if (gone) return false;
        const bool isQuiet = referrer.empty() || isEngineFile(file); // the installed script replaces it
        if (!isWithin(real, folder_)) {
            if (isQuiet) return false;
            (isNeeded ? result_.errors : result_.warnings)
                .push_back(inQuotes(file.native()) + " is a link to " + inQuotes(real.native()) +
                           ", outside the project, and is not given to players. Copy it in instead");
            return false;
        }
        std::string reason = exclusionReason(file);
        if (const fs::path target = real.lexically_relative(folder_); reason.empty() && target != file)
            if (!files_.contains(target) || !exclusionReason(target).empty())
                reason = "it is a link to a hidden, ignored or built file. Copy it in instead";
        if (!reason.empty() && !isQuiet) warn(file, referrer, reason);
        return entry->second = reason.empty();
    }

    /// The reason why a file's path excludes it, or an empty string.
    std::string exclusionReason(const fs::path& file) const {
        if (const auto folder = enclosingFolder(private_, file.parent_path()))
            return "it is in " + folder->filename().native() + "/. To give it, move it into assets/";
        if (file == "index.html" || enclosingFolder(unignorable_, file) || !git_.ignores(file)) return "";
        return "git ignores it. To give it, take it out of .gitignore or move it into assets/";
    }

    const fs::path& folder_;
    Entry entry_;
    Listing files_;
    GitIgnore git_;
    std::map<fs::path, CachedFile>& cache_;
    std::set<fs::path> assets_, exports_;
    std::set<fs::path> unignorable_; // the assets/ folders in which .gitignore does not apply
    std::set<fs::path> private_;
    std::map<fs::path, bool> allowed_;
    std::map<fs::path, std::vector<fs::path>> matches_; // by pattern
    std::set<Visit> visited_;
    std::vector<Visit> pending_;
    Selection result_;
};

Selection Selector::select(const fs::path& folder, Entry entry) {
    return Search(folder, entry, cache_).run();
}

std::string Selection::leftOutText() const {
    // A folder with no published files is named instead of its files.
    std::vector<std::string> names;
    for (const fs::path& file : leftOut) {
        const fs::path top = *file.begin();
        const auto next = given.lower_bound(top);
        const auto others =
            std::ranges::equal_range(leftOut, top, {}, [](const fs::path& each) { return *each.begin(); });
        const bool isWholeFolder = others.size() > 3 && (next == given.end() || !isWithin(next->first, top));
        const std::string name = isWholeFolder ? top.native() + '/' : file.native();
        if (names.empty() || names.back() != name) names.push_back(name);
    }
    constexpr std::size_t maxNames = 12;
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), maxNames); ++i) text += (i > 0 ? ", " : "") + inQuotes(names[i]);
    if (names.size() > maxNames) text += " and " + std::to_string(names.size() - maxNames) + " more";
    if (text.empty()) return text;
    return "Left out: " + text + ". If the game reads one, write its whole path in the code, or move it into assets/.";
}

} // namespace limner
