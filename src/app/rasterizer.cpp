#include "rasterizer.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <utility>

namespace limner {

void Rasterizer::flush(const std::shared_ptr<Job>& job) {
    const ImageSource& image = *job->image.source();
    Bitmap& bitmap = image.bitmap;
    const DrawList* list = painter_.paintOnto(job->canvas, bitmap.width, bitmap.height, pixelArt_);
    if (!list) {
        if (!std::exchange(job->isWaiting, true)) waiting_.push_back(job);
        return;
    }
    const std::vector<AtlasPage>& pages = list->atlas.pages();
    if (std::any_of(pages.begin(), pages.end(), [](const AtlasPage& page) { return !page.unread.empty(); }))
        report("text is missing from an OffscreenCanvas: this browser withholds its pixels, to resist fingerprinting. "
               "Allow canvas data for this site, and reload");
    renderer_.render(*list, {bitmap.pixels.data(), bitmap.width});
    for (const Pass& pass : list->passes)
        if (!pass.clip.empty()) image.noteChange(pass.clip);
    job->canvas.recording().clear();
}

void Rasterizer::retry() {
    for (const std::weak_ptr<Job>& each : std::exchange(waiting_, {})) {
        const std::shared_ptr<Job> job = each.lock();
        if (!job) continue;
        job->isWaiting = false;
        flush(job);
    }
}

} // namespace limner
