#include "export_command.hpp"

#include "native/address.hpp"
#include "operands.hpp"
#include "out_folder.hpp"
#include "plain_text.hpp"
#include "program_export.hpp"
#include "project/shell_quote.hpp"
#include "project/toolchain.hpp"
#include "report_printer.hpp"
#include "rooms_export.hpp"
#include "web_export.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cstdio>
#include <memory>

namespace limner::exporting {
namespace {

/// One kind of export, and the flag that requests it.
struct Job {
    const char* flag;
    const char* help;
    ExportSummary (*fill)(const ExportRequest&, const fs::path&);
    std::string path{}; ///< As it was typed.
    std::unique_ptr<OutFolder> out{};
    ExportSummary summary{};

    bool isRequested() const { return !path.empty(); }
};

ExportSummary exportForDesktop(const ExportRequest& request, const fs::path& folder) {
    return request.project.language == Language::Cpp ? exportGame(request, folder)
                                                     : exportWithLauncher(request, folder);
}

ExportSummary exportForDeploying(const ExportRequest& request, const fs::path& folder) {
    return request.project.language == Language::Cpp ? exportServer(request, folder) : exportRooms(request, folder);
}

struct Jobs {
    Job web{"--web", "write OUT/index.html, with the whole game inside, and a zip of it", exportForWeb};
    Job desktop{"--desktop", "write a folder that runs on a Linux machine without Limner", exportForDesktop};
    Job deploy{"--deploy", "write such a folder for the game's own server", exportForDeploying};
};

std::string readServer(CommandLine& line) {
    const auto given = line.text("--server", "URL", "where players find a multiplayer game's server");
    if (!given) return "";
    std::string url = socketUrl(*given);
    if (!url.starts_with("ws") || !net::Address::parse(url) || url.find('?') != std::string::npos)
        line.fail("--server expects an address with no password or query, such as wss://play.example.com");
    return url;
}

fs::path readFolder(CommandLine& line) {
    const std::vector<std::string> words = operandsOf(line);
    if (words.size() > 1) line.fail("export takes one project, and was given " + std::to_string(words.size()));
    return words.empty() ? "." : words.front();
}

/// The project folder's name, or "game" if that name is unusable or clashes with an exported file.
std::string nameOf(const Project& project, const std::vector<fs::path>& assets) {
    const std::string name = project.folder.filename();
    const bool isTaken = name == "lib" || name == "licenses" || name == "index.html" || name.ends_with(".txt") ||
                         std::ranges::any_of(assets, [&](const fs::path& asset) { return *asset.begin() == name; });
    return isTaken || name.starts_with('.') || name.size() > 200 || !net::isUtf8(name) ? "game" : name;
}

std::vector<fs::path> assetsOf(const Selection& selection) {
    std::vector<fs::path> assets;
    assets.reserve(selection.given.size());
    for (const auto& [file, stamp] : selection.given) {
        if (!net::isUtf8(file.native())) throw Error("the name " + quotedPath(file) + " is not UTF-8. Rename it");
        assets.push_back(file);
    }
    return assets;
}

ExportRequest makeRequest(const Project& project, const Selection& selection, const Jobs& jobs,
                          const std::string& server) {
    if (jobs.deploy.isRequested() && !project.hasServer && project.language == Language::Js)
        throw Error("--deploy exports the rooms in server/, and no file there has a default export. A game on the "
                    "relay needs only limner-server");
    if (jobs.deploy.isRequested() && !project.hasServer)
        throw Error("--deploy exports the game's own server, and there is no .cpp file in its server/ folder");

    ExportRequest request{project, assetsOf(selection), {}, "", server, installedPrefix() / "share/limner"};
    if (jobs.deploy.isRequested()) request.serverAssets = assetsOf(project.serverFiles());
    request.isMultiplayer = project.hasServer || selection.joinsRoom;
    request.name = nameOf(project, request.assets);
    if (jobs.web.isRequested() || (jobs.desktop.isRequested() && project.language == Language::Js))
        checkPageSize(request);
    return request;
}

void printLine(const std::string& line) {
    std::puts(printable(line).c_str());
}

void printSummary(const Job& job) {
    std::uintmax_t total = 0;
    for (const ExportSummary::Item& item : job.summary.items) total += item.depth == 0 ? item.size : 0;
    printLine("Exported to " + quotedPath(job.path) + ", " + sizeText(total) + ':');
    for (const ExportSummary::Item& item : job.summary.items) {
        const std::string size = sizeText(item.size);
        printLine(std::string(10 - std::min<std::size_t>(size.size(), 10), ' ') + size +
                  std::string(2 + 2 * item.depth, ' ') + item.name);
    }
    std::fflush(stdout);
    for (const std::string& warning : job.summary.warnings) report(warning);
    printLine("");
}

/// The command that runs an exported program.
std::string programIn(const Job& job, const std::string& name) {
    return shellQuote(fs::path(job.path) / name);
}

void printServerSteps(const ExportRequest& request, const Jobs& jobs) {
    const bool isCpp = request.project.language == Language::Cpp;
    const bool isOwn = isCpp || request.project.hasServer;
    const std::string program = isCpp ? serverName : roomsLauncherName;
    const bool servesPage = jobs.web.isRequested() && request.server.empty();
    if (!request.server.empty())
        printLine("Players will connect to " + request.server + ". Run the game's server there:");
    else
        printLine("This game needs its server. Run that on a machine which the players can reach:");
    if (isOwn && !jobs.deploy.isRequested())
        printLine("  limner export " + shellQuote(request.project.folder) + " --deploy OUT");
    const std::string server = !isOwn                      ? "limner-server"
                               : jobs.deploy.isRequested() ? programIn(jobs.deploy, program)
                                                           : "OUT/" + program;
    printLine("  " + server + " --host 0.0.0.0" + (servesPage ? " --serve " + shellQuote(jobs.web.path) : ""));
    if (servesPage)
        printLine("Players then open its address. For itch.io or any other host, export with --server URL.");
    if ((jobs.web.isRequested() || jobs.desktop.isRequested()) && request.server.empty())
        printLine("Started from a player's own disk, the game is offline, unless you export with --server URL.");
    if (request.server.starts_with("wss:"))
        printLine("For wss: it also needs --cert and --key, or a proxy that has them.");
    if (jobs.web.isRequested() && request.server.starts_with("ws:"))
        printLine("A page that comes by https:, as on itch.io, can reach only a wss: server.");
}

void printNextSteps(const ExportRequest& request, const Jobs& jobs) {
    if (jobs.web.isRequested() && (!request.isMultiplayer || !request.server.empty()))
        printLine("Open " + quotedPath(fs::path(jobs.web.path) / "index.html") +
                  ", send it to a friend, or put it on any static host. Upload the zip to itch.io.");
    if (jobs.desktop.isRequested())
        printLine("Give away the whole of " + quotedPath(jobs.desktop.path) + ". " +
                  programIn(jobs.desktop, request.name) + " plays it. It needs " + jobs.desktop.summary.requirements +
                  '.');
    if (jobs.deploy.isRequested()) printLine("The server needs " + jobs.deploy.summary.requirements + '.');
    if (request.isMultiplayer) printServerSteps(request, jobs);
}

void checkSeparateFolders(const Job& one, const Job& other) {
    if (&one != &other && isWithin(resolvedPath(one.path), resolvedPath(other.path)))
        throw Error(std::string(one.flag) + " and " + other.flag + " each need a folder of their own, and neither " +
                    "may be inside the other");
}

} // namespace
} // namespace limner::exporting

namespace limner {

int runExportCommand(int argc, const char* const* argv) {
    using namespace exporting;
    CommandLine line(argc, argv);
    Jobs jobs;
    std::vector<Job*> requested;
    for (Job* job : {&jobs.web, &jobs.desktop, &jobs.deploy}) {
        job->path = line.path(job->flag, "OUT", job->help).value_or("");
        if (job->isRequested()) requested.push_back(job);
    }
    const std::string server = readServer(line);
    const std::filesystem::path folder = readFolder(line);
    if (requested.empty()) line.fail("export needs --web OUT, --desktop OUT or both");
    if (const auto status = line.validate()) return *status;

    // Every check runs before the build, and nothing is replaced until every kind of export is ready.
    const Project project(folder);
    const Selection selection = project.playerFiles();
    const ExportRequest request = makeRequest(project, selection, jobs, server);
    for (const Job* one : requested)
        for (const Job* other : requested) checkSeparateFolders(*one, *other);
    for (Job* job : requested) job->out = std::make_unique<OutFolder>(job->path, project.folder);
    project.ensureId();
    for (Job* job : requested) job->summary = job->fill(request, job->out->draft());
    for (Job* job : requested) job->out->prepareCommit();
    for (Job* job : requested) job->out->commit();
    for (Job* job : requested) job->out.reset(); // before printing, since a closed pipe could kill us

    for (const Job* job : requested) printSummary(*job);
    if (!selection.leftOut.empty()) printLine(selection.leftOutText());
    printNextSteps(request, jobs);
    return 0;
}

} // namespace limner
