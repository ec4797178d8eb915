#include "rasterizer.hpp"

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
