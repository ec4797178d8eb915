#include <limner/offscreen_canvas.hpp>

#include "display_parts.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

Image blankImage(int width, int height) try {
    checkImageSize(width, height);
    return imageOfBitmap({width, height});
} catch (const Error& error) {
    report(std::string("cannot make an offscreen canvas: ") + error.what() + ". Using 1x1");
    return imageOfBitmap({1, 1});
}

} // namespace

struct OffscreenCanvas::State : Rasterizer::Job {
    State(Canvas& of, Image into, std::shared_ptr<Rasterizer> by)
        : Job{of, std::move(into)}, rasterizer(std::move(by)) {}

    std::shared_ptr<Rasterizer> rasterizer;
};

OffscreenCanvas::OffscreenCanvas(Display& display, int width, int height)
    : state_(std::make_shared<State>(*this, blankImage(width, height), display.parts().presenter.rasterizer())) {
    recording().onRecord = [this] {
        if (!state_->isWaiting) state_->rasterizer->flush(state_);
    };
}

OffscreenCanvas::~OffscreenCanvas() = default;

Image OffscreenCanvas::image() const {
    return state_->image;
}

Picture OffscreenCanvas::picture() {
    state_->rasterizer->flush(state_);
    const Bitmap& bitmap = state_->image.source()->bitmap;
    Picture result{bitmap.width, bitmap.height, std::vector<Color>(bitmap.pixels.size())};
    std::transform(bitmap.pixels.begin(), bitmap.pixels.end(), result.pixels.begin(), unpremultiplied);
    return result;
}

void OffscreenCanvas::clear(Color color) {
    const ImageSource& source = *state_->image.source();
    recording().clear();
    std::fill(source.bitmap.pixels.begin(), source.bitmap.pixels.end(), premultiplied(color));
    source.noteChange(source.bitmap.bounds());
}

} // namespace limner
