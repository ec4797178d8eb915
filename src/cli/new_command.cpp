#include "new_command.hpp"

#include "environment.hpp"
#include "file.hpp"
#include "interrupts.hpp"
#include "operands.hpp"
#include "plain_text.hpp"
#include "project/disk.hpp"
#include "project/editor_types.hpp"
#include "project/shell_quote.hpp"
#include "project/toolchain.hpp"
#include "project_id.hpp"

#include <algorithm>
#include <cstdio>
#include <random>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// The id names the game's saves. It has a random suffix, so that two games with the same title do not share them.
std::string newGameId(std::string_view title) {
    std::string id;
    for (const char c : title.substr(0, 32)) {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0)
            id += lowerCase(c);
        else if (!id.empty() && id.back() != '-')
            id += '-';
    }
    if (id.empty()) id = "game";
    if (id.back() != '-') id += '-';
    std::random_device random;
    for (int i = 0; i < 6; ++i) id += static_cast<char>('a' + random() % 26);
    return id;
}

/// Escapes the title for the file's type: HTML, Markdown, or else a string in double quotes.
std::string escapeTitle(const fs::path& file, std::string_view title) {
    const bool isPage = hasExtension(file, {".html"});
    const std::string_view special = isPage ? "&<>\"'" : hasExtension(file, {".md"}) ? "\\`*_[]<>&#~|$" : "\\\"";
    std::string text;
    for (const char c : title) {
        if (special.find(c) == std::string_view::npos)
            text += c;
        else
            text += isPage ? "&#" + std::to_string(c) + ';' : std::string{'\\', c};
    }
    return text;
}

/// Replaces the placeholders in one pass, since a title may itself contain "@ID@".
std::string fillPlaceholders(std::string_view text, const std::string& title, const std::string& id) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = text.starts_with("@TITLE@") ? 7 : text.starts_with("@ID@") ? 4 : 1;
        result += length == 7 ? title : length == 4 ? id : text.substr(0, 1);
        text.remove_prefix(length);
    }
    return result;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// A TypeScript template has only its own code, and shares the other files of the JavaScript one.
void convertToTypeScript(std::map<fs::path, std::string>& files, const fs::path& code) {
    const Listing sources = listProject(code);
    for (const auto& [source, stamp] : sources) {
        const fs::path twin = fs::path(source).replace_extension(".js");
        files.erase(twin);
        for (auto& [file, text] : files) replaceAll(text, twin.filename().native(), source.filename().native());
    }
    std::string& page = files["index.html"];
    replaceAll(page, "        <script src=\"limner.js\"></script>\n", "");
    replaceAll(page, R"(<script src="game.ts">)", R"(<script type="module" src="game.ts">)");
    replaceAll(files["README.md"], "```sh\n", "```sh\nnpx --package typescript tsc            # checks the types\n");
    for (const auto& [source, stamp] : sources) files[source] = fileBytes(code / source);
}

std::map<fs::path, std::string> templateFiles(const std::string& language, const std::string& name,
                                              const std::string& title) {
    const fs::path templates = canonical(installedPrefix() / "share/limner/templates");
    const fs::path code = templates / (language == "ts" ? "js" : language) / name;
    const fs::path assets = templates / "assets" / name;
    if (!is_directory(code)) throw Error("the template " + inQuotes(code.native()) + " is missing");
    const std::string id = newGameId(title);
    std::map<fs::path, std::string> files;
    for (const auto& [file, stamp] : listProject(code))
        files[file == "gitignore" ? ".gitignore" : file] = fileBytes(code / file);
    if (language == "ts") convertToTypeScript(files, templates / "ts" / name);
    for (auto& [file, text] : files) text = fillPlaceholders(text, escapeTitle(file, title), id);
    if (language != "cpp") {
        const std::string config = language + "config.json";
        files[config] = fileBytes(templates / language / config);
        files.merge(editorTypes());
    }
    for (const auto& [file, stamp] : listProject(assets)) files["assets" / file] = fileBytes(assets / file);
    files[projectIdFile] = newProjectId();
    return files;
}

/// Creates new files and folders, and removes them all on destruction unless commit() was called.
class FileTransaction {
public:
    FileTransaction() = default;
    FileTransaction(const FileTransaction&) = delete;
    FileTransaction& operator=(const FileTransaction&) = delete;
    ~FileTransaction() {
        for (auto each = created_.rbegin(); each != created_.rend(); ++each) std::remove(each->c_str());
    }

    void folder(const fs::path& path) {
        fs::path reached;
        for (const fs::path& name : path) {
            std::error_code failure;
            reached /= name;
            if (create_directory(reached, failure)) created_.push_back(reached);
            if (failure) throw Error("cannot make the folder " + inQuotes(reached.native()) + ": " + failure.message());
        }
    }

    void file(const fs::path& path, std::string_view bytes) {
        folder(path.parent_path());
        const os::File file(path, os::File::Mode::Create);
        if (file.isOpen()) created_.push_back(path);
        if (const std::error_code error = file.writeAt(0, bytes)) throw diskError("write", path, error.value());
    }

    void commit() { created_.clear(); }

private:
    os::InterruptGuard interruptGuard_; // the work is brief, so Ctrl-C can wait
    std::vector<fs::path> created_;
};

void createProject(const fs::path& folder, const std::map<fs::path, std::string>& files) {
    const auto requireOnly = [&](int entries) {
        const auto counts = [](const fs::path& entry) { return entry.filename() != ".git"; };
        if (!is_directory(folder) || std::count_if(fs::directory_iterator(folder), {}, counts) != entries)
            throw Error(inQuotes(folder.native()) +
                        " is already there, and is not an empty folder. Nothing was changed");
    };
    if (exists(symlink_status(folder))) requireOnly(0);
    // The folder is filled in place, since it may be a shell's working directory. If two commands race for it, only the
    // first to create the marker file continues.
    FileTransaction transaction;
    transaction.file(folder / ".limner-new", "");
    requireOnly(1);
    transaction.folder(folder / "assets");
    for (const auto& [file, bytes] : files) transaction.file(folder / file, bytes);
    remove(folder / ".limner-new");
    transaction.commit();
}

std::string choice(CommandLine& line, const std::string& flag, const std::string& choices, std::string_view help) {
    std::string_view rest = choices;
    std::string chosen = line.text(flag, choices, help).value_or(choices.substr(0, choices.find('|')));
    while (!rest.empty())
        if (takeUntil(rest, "|") == chosen) return chosen;
    line.fail(flag + " is " + inQuotes(chosen) + "; expected " + choices);
    return {};
}

} // namespace

int runNewCommand(int argc, const char* const* argv) {
    CommandLine line(argc, argv);
    const std::string name = choice(line, "--template", "blank|platformer|shooter|multiplayer", "(blank)");
    const std::string language = choice(line, "--lang", "cpp|js|ts", "C++, JavaScript or TypeScript (cpp)");
    const std::vector<std::string> words = operandsOf(line);
    if (words.size() != 1 || words.front().empty())
        line.fail("new needs one folder, as in `limner new my-game`. A name with spaces goes in quotes");
    if (const auto status = line.validate()) return *status;

    const fs::path folder = resolvedPath(words.front());
    const std::string title = folder.filename();
    if (!net::isUtf8(title) || std::any_of(title.begin(), title.end(), [](unsigned char c) { return std::iscntrl(c); }))
        throw Error("the folder's name is the game's title, so it must be UTF-8 with no control character");
    createProject(folder, templateFiles(language, name, title));

    std::string next = "Made " + title + " from the " + name + " template. Its code starts in " +
                       (language == "cpp" ? "main.cpp" : "game." + language) + ". Next:\n\n";
    if (folder != fs::current_path()) next += "  cd " + shellQuote(words.front()) + '\n';
    // Print a command that the user can type, even if it is not on PATH.
    const fs::path self = os::programPath();
    const std::optional<fs::path> onPath = os::findProgram("limner");
    const std::string limner = onPath && equivalent(*onPath, self) ? "limner" : shellQuote(self);
    next +=
        "  " + limner + " run\n\nSave a change while it plays, and it shows. To make a page for others to play:\n\n";
    next += "  " + limner + " export --web dist/web\n";
    std::fputs(next.c_str(), stdout);
    return 0;
}

} // namespace limner
