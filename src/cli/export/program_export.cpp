#include "program_export.hpp"

#include "desktop/owned.hpp"
#include "environment.hpp"
#include "libraries.hpp"
#include "project/toolchain.hpp"

#include <fontconfig/fontconfig.h>

namespace limner::exporting {
namespace {

/// Finds DejaVu Sans, which may be redistributed. The machine's other fonts may not be.
std::optional<fs::path> findFallbackFont() {
    const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
    const FcFontSet* fonts = FcConfigGetFonts(config.get(), FcSetSystem);
    for (int i = 0; fonts && i < fonts->nfont; ++i) {
        FcChar8* name = nullptr;
        if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &name) != FcResultMatch) continue;
        const fs::path file = reinterpret_cast<const char*>(name);
        if (file.filename() == "DejaVuSans.ttf") return fs::canonical(file);
    }
    return std::nullopt;
}

std::string requirementsOf(const Libraries& libraries) {
    return "Linux on " + os::machineArchitecture() + " with glibc " + libraries.glibc + " or newer" +
           (libraries.glibcxx.empty() ? "" : ", and libstdc++ with GLIBCXX_" + libraries.glibcxx);
}

std::uintmax_t sizeOfAll(const fs::path& folder) {
    std::uintmax_t size = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
        size += entry.is_directory() ? 0 : entry.file_size();
    return size;
}

} // namespace

ExportSummary exportProgram(const ExportRequest& request, const fs::path& folder, const fs::path& program,
                            const std::string& name, const std::vector<fs::path>& assets,
                            std::map<std::string, fs::path> extras) {
    ExportSummary summary;
    const Libraries libraries(program);
    outputOf({.arguments = {"strip", "-o", folder / name, program}}, "binutils");
    summary.items.push_back({name, fs::file_size(folder / name)});

    extras.insert(libraries.bundled.begin(), libraries.bundled.end());
    if (!extras.empty()) {
        for (const auto& [each, file] : extras) copyFile(file, folder / "lib" / each);
        for (const auto& [each, file] : libraries.unused) writeStubLibrary(file, folder / "lib" / each);
        const std::string count = std::to_string(extras.size() + libraries.unused.size());
        summary.items.push_back({"lib/, with " + count + " files", sizeOfAll(folder / "lib")});
    }

    const fs::path licences = folder / "licenses";
    copyFile(request.share / "LICENSE", licences / "limner/LICENSE");
    for (const fs::path& notice : fs::directory_iterator(request.share / "licenses"))
        copyFile(notice, licences / "limner" / notice.filename());
    std::string unlicensed;
    for (const std::string& each : copyLicences(extras, licences)) unlicensed += ' ' + each;
    if (!unlicensed.empty())
        summary.warnings.push_back("no Debian package gives a licence for these in lib/, so add theirs to licenses/:" +
                                   unlicensed);
    std::string empty = "These files in lib/ are made by Limner, and hold nothing of the libraries of those names.\n\n";
    for (const auto& [each, file] : libraries.unused) empty += each + '\n';
    if (!libraries.unused.empty()) replaceFile(licences / "stand-ins.txt", empty);
    summary.items.push_back({"licenses/", sizeOfAll(licences)});

    std::string requirements =
        "This program needs " + requirementsOf(libraries) + ".\nIt leaves these libraries to the machine:\n\n";
    for (const std::string& library : libraries.assumed) requirements += library + '\n';
    replaceFile(folder / "requirements.txt", requirements);
    summary.items.push_back({"requirements.txt", requirements.size()});
    summary.requirements = requirementsOf(libraries);

    for (const fs::path& asset : assets) {
        if (fs::exists(folder / asset))
            throw Error("the asset " + quotedPath(asset) + " has the name of one of the export's own files. Rename it");
        copyFile(request.project.folder / asset, folder / asset);
        summary.items.push_back({asset, fs::file_size(folder / asset)});
    }
    return summary;
}

ExportSummary exportGame(const ExportRequest& request, const fs::path& folder) {
    const fs::path program = build(request.project, Target::Desktop).game;
    // FontLibrary looks for spare.ttf, and the desktop's Network for limner-server.txt.
    std::map<std::string, fs::path> extras;
    if (const auto font = findFallbackFont()) extras["spare.ttf"] = *font;
    const std::string address = request.server + '\n';
    replaceFile(folder / "limner-server.txt", address);

    ExportSummary summary = exportProgram(request, folder, program, request.name, request.assets, extras);
    summary.items.push_back({"limner-server.txt", address.size()});
    if (extras.empty())
        summary.warnings.emplace_back("DejaVu Sans is not installed, so a machine with no fonts will show no text. On "
                                      "Debian or Ubuntu: sudo apt install fonts-dejavu-core");
    return summary;
}

ExportSummary exportServer(const ExportRequest& request, const fs::path& folder) {
    const std::optional<fs::path> server = build(request.project, Target::Desktop).server;
    if (!server) throw Error("the project has no server");
    return exportProgram(request, folder, *server, serverName, request.serverAssets, {});
}

} // namespace limner::exporting
