#include "gl/gl_instances.hpp"

#include <utility>

namespace limner {

const GlProgram& GlInstances::use(const DrawList& list, const InstanceDraw& draw, ShaderLevel level) {
    buffers_.resize(list.instanceBuffers.size());
    Buffer& buffer = buffers_[draw.buffer];
    if (!buffer.name) gl_.GenBuffers(1, &buffer.name);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer.name);
    const InstanceBuffer& source = list.instanceBuffers[draw.buffer];
    if (std::exchange(buffer.revision, source.revision) != source.revision) upload(source);

    Program& program = programs_[static_cast<std::size_t>(level)];
    if (!program.name) {
        const GlProgram built = buildInstanceProgram(gl_, level);
        program = {built, gl_.GetUniformLocation(built.name, "camera"), gl_.GetUniformLocation(built.name, "frame")};
    }
    const auto set = [this](GLint uniform, auto... values) { gl_.Uniform4f(uniform, static_cast<float>(values)...); };
    gl_.UseProgram(program.name);
    set(program.camera, draw.origin.x, draw.origin.y, trig::length(draw.xAxis),
        trig::atan2(draw.xAxis.y, draw.xAxis.x));
    set(program.frame, draw.behind, draw.nearest, 0, 0);
    return program;
}

// The buffer gets new storage, so that the driver need not wait for the last frame to be drawn.
void GlInstances::upload(const InstanceBuffer& from) const {
    const auto bytes = [](std::size_t count) { return static_cast<GLsizeiptr>(count * sizeof(Instance)); };
    const bool isWhole = from.used.size() == 1 && from.used.front().first < from.used.front().end / 8;
    gl_.BufferData(GL_ARRAY_BUFFER, bytes(from.used.back().end), isWhole ? from.instances.data() : nullptr,
                   GL_STREAM_DRAW);
    if (isWhole) return;
    for (const auto [first, end] : from.used)
        gl_.BufferSubData(GL_ARRAY_BUFFER, bytes(first), bytes(end - first), &from.instances[first]);
}

} // namespace limner
