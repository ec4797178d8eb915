#include "export_command.hpp"

#include "address.hpp"
#include "operands.hpp"
#include "out_folder.hpp"
#include "plain_text.hpp"
#include "program_export.hpp"
#include "project/toolchain.hpp"
#include "report_printer.hpp"
#include "web_export.hpp"
#include "project/shell_quote.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cstdio>
#include <memory>

namespace limner::exporting {
namespace {

/// One kind of export, which its flag asks for.
struct Job {
    const char* flag;
    const char* help;
    Contents (*fill)(const Order&, const fs::path&);
    std::string path{}; ///< As it was typed.
    std::unique_ptr<OutFolder> out{};
    Contents contents{};

    bool isAsked() const { return !path.empty(); }
};

Contents exportForDesktop(const Order& order, const fs::path& folder) {
    return order.project.language == Language::Cpp ? exportGame(order, folder) : exportWithLauncher(order, folder);
}

struct Jobs {
    Job web{"--web", "write OUT/index.html, with the whole game inside, and a zip of it", exportForWeb};
    Job desktop{"--desktop", "write a folder that runs on a Linux machine without Limner", exportForDesktop};
    Job deploy{"--deploy", "write such a folder for a C++ game's own server", exportServer};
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

/// The folder's own, unless an export has another use for that.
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

Order orderFor(const Project& project, const Selection& selection, const Jobs& jobs, const std::string& server) {
    if (project.language == Language::Js && jobs.deploy.isAsked())
        throw Error("--deploy exports a C++ game's own server, and a JavaScript game's is limner-server");
    if (jobs.deploy.isAsked() && !project.multiplayer)
        throw Error("--deploy exports the game's own server, and there is no .cpp file in its server/ folder");

    Order order{project, assetsOf(selection), {}, "", server, installedPrefix() / "share/limner"};
    if (jobs.deploy.isAsked()) order.serverAssets = assetsOf(project.serversFiles());
    order.name = nameOf(project, order.assets);
    if (jobs.web.isAsked() || project.language == Language::Js) checkPageSize(order);
    return order;
}

void say(const std::string& line) {
    std::puts(printable(line).c_str());
}

void list(const Job& job) {
    std::uintmax_t total = 0;
    for (const Contents::Item& item : job.contents.items) total += item.depth == 0 ? item.size : 0;
    say("Exported to " + quotedPath(job.path) + ", " + sizeText(total) + ':');
    for (const Contents::Item& item : job.contents.items) {
        const std::string size = sizeText(item.size);
        say(std::string(10 - std::min<std::size_t>(size.size(), 10), ' ') + size +
            std::string(2 + 2 * item.depth, ' ') + item.name);
    }
    std::fflush(stdout);
    for (const std::string& note : job.contents.notes) report(note);
    say("");
}

/// As the author would type it to run it.
std::string programIn(const Job& job, const std::string& name) {
    return shellQuote(fs::path(job.path) / name);
}

void adviseOnServer(const Order& order, const Jobs& jobs) {
    const bool isOwn = order.project.language == Language::Cpp;
    const bool servesPage = jobs.web.isAsked() && order.server.empty();
    if (!order.server.empty())
        say("Players will connect to " + order.server + ". Run the game's server there:");
    else
        say("This game needs its server. Run that on a machine which the players can reach:");
    if (isOwn && !jobs.deploy.isAsked()) say("  limner export " + shellQuote(order.project.folder) + " --deploy OUT");
    const std::string server = !isOwn                  ? "limner-server"
                               : jobs.deploy.isAsked() ? programIn(jobs.deploy, serverName)
                                                       : "OUT/server";
    say("  " + server + " --host 0.0.0.0" + (servesPage ? " --serve " + shellQuote(jobs.web.path) : ""));
    if (servesPage) say("Players then open its address. For itch.io or any other host, export with --server URL.");
    if ((jobs.web.isAsked() || jobs.desktop.isAsked()) && order.server.empty())
        say("Started from a player's own disk, the game is offline, unless you export with --server URL.");
    if (order.server.starts_with("wss:")) say("For wss: it also needs --cert and --key, or a proxy that has them.");
    if (jobs.web.isAsked() && order.server.starts_with("ws:"))
        say("A page that comes by https:, as on itch.io, can reach only a wss: server.");
}

void advise(const Order& order, const Jobs& jobs) {
    if (jobs.web.isAsked() && (!order.project.multiplayer || !order.server.empty()))
        say("Open " + quotedPath(fs::path(jobs.web.path) / "index.html") +
            ", send it to a friend, or put it on any static host. Upload the zip to itch.io.");
    if (jobs.desktop.isAsked())
        say("Give away the whole of " + quotedPath(jobs.desktop.path) + ". " + programIn(jobs.desktop, order.name) +
            " plays it. It needs " + jobs.desktop.contents.needs + '.');
    if (jobs.deploy.isAsked()) say("The server needs " + jobs.deploy.contents.needs + '.');
    if (order.project.multiplayer) adviseOnServer(order, jobs);
}

void checkApart(const Job& one, const Job& other) {
    if (&one != &other && isWithin(plainPath(one.path), plainPath(other.path)))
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
    std::vector<Job*> asked;
    for (Job* job : {&jobs.web, &jobs.desktop, &jobs.deploy}) {
        job->path = line.path(job->flag, "OUT", job->help).value_or("");
        if (job->isAsked()) asked.push_back(job);
    }
    const std::string server = readServer(line);
    const std::filesystem::path folder = readFolder(line);
    if (asked.empty()) line.fail("export needs --web OUT, --desktop OUT or both");
    if (const auto status = line.verdict()) return *status;

    // All that can be refused is, before a build. And nothing is replaced until every kind is ready.
    const Project project(folder);
    const Selection selection = project.playersFiles();
    const Order order = orderFor(project, selection, jobs, server);
    for (const Job* one : asked)
        for (const Job* other : asked) checkApart(*one, *other);
    for (Job* job : asked) job->out = std::make_unique<OutFolder>(job->path, project.folder);
    project.ensureId();
    for (Job* job : asked) job->contents = job->fill(order, job->out->draft());
    for (Job* job : asked) job->out->seal();
    for (Job* job : asked) job->out->commit();
    for (Job* job : asked) job->out.reset(); // before printing, which a closed pipe may end

    for (const Job* job : asked) list(*job);
    if (!selection.leftOut.empty()) say(selection.leftOutText());
    advise(order, jobs);
    return 0;
}

} // namespace limner
