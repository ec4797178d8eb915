#pragma once

#include "draw_list.hpp"
#include "gl/gl_program.hpp"

#include <array>
#include <vector>

namespace limner {

/// The buffers and programs that draw a DrawList's instances. Each is made when it is first used, and a buffer is
/// uploaded again only when it has changed.
class GlInstances {
public:
    explicit GlInstances(const GlFunctions& gl) : gl_(gl) {}

    /// Binds the draw's buffer, and gives a program that has its camera. Throws an Error if that cannot be built.
    const GlProgram& use(const DrawList& list, const InstanceDraw& draw, ShaderLevel level);

private:
    struct Buffer {
        GLuint name = 0;
        std::uint64_t revision = 0;
    };
    struct Program : GlProgram {
        GLint camera = -1;
        GLint frame = -1;
    };

    void upload(const InstanceBuffer& from) const;

    const GlFunctions& gl_;
    std::vector<Buffer> buffers_;
    std::array<Program, 3> programs_{}; // for each level
};

} // namespace limner
