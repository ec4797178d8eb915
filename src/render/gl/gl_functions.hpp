#pragma once

// OpenGL ES 3.0 is what desktop OpenGL 3.3 and WebGL 2 have in common, so its header serves all three.
#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl3.h>

#include <string_view>

namespace limner {

// clang-format off
#define LIMNER_GL_FUNCTIONS(X) \
    X(PFNGLATTACHSHADERPROC, AttachShader) X(PFNGLBINDBUFFERPROC, BindBuffer) \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer) X(PFNGLBINDTEXTUREPROC, BindTexture) \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray) X(PFNGLBLENDFUNCPROC, BlendFunc) \
    X(PFNGLBUFFERDATAPROC, BufferData) X(PFNGLCLEARPROC, Clear) X(PFNGLCLEARCOLORPROC, ClearColor) \
    X(PFNGLCOMPILESHADERPROC, CompileShader) X(PFNGLCREATEPROGRAMPROC, CreateProgram) \
    X(PFNGLCREATESHADERPROC, CreateShader) X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers) \
    X(PFNGLDELETESHADERPROC, DeleteShader) X(PFNGLDELETETEXTURESPROC, DeleteTextures) X(PFNGLDISABLEPROC, Disable) \
    X(PFNGLDRAWARRAYSINSTANCEDPROC, DrawArraysInstanced) X(PFNGLENABLEPROC, Enable) \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray) \
    X(PFNGLFLUSHPROC, Flush) X(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D) X(PFNGLGENBUFFERSPROC, GenBuffers) \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers) X(PFNGLGENTEXTURESPROC, GenTextures) \
    X(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays) X(PFNGLGETINTEGERVPROC, GetIntegerv) \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog) X(PFNGLGETPROGRAMIVPROC, GetProgramiv) \
    X(PFNGLGETSHADERINFOLOGPROC, GetShaderInfoLog) X(PFNGLGETSTRINGPROC, GetString) \
    X(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation) X(PFNGLLINKPROGRAMPROC, LinkProgram) \
    X(PFNGLPIXELSTOREIPROC, PixelStorei) X(PFNGLREADPIXELSPROC, ReadPixels) X(PFNGLSCISSORPROC, Scissor) \
    X(PFNGLSHADERSOURCEPROC, ShaderSource) X(PFNGLTEXIMAGE2DPROC, TexImage2D) \
    X(PFNGLTEXPARAMETERIPROC, TexParameteri) X(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D) \
    X(PFNGLUNIFORM4FPROC, Uniform4f) X(PFNGLUSEPROGRAMPROC, UseProgram) \
    X(PFNGLVERTEXATTRIBDIVISORPROC, VertexAttribDivisor) X(PFNGLVERTEXATTRIBPOINTERPROC, VertexAttribPointer) \
    X(PFNGLVIEWPORTPROC, Viewport) X(PFNGLACTIVETEXTUREPROC, ActiveTexture) X(PFNGLDELETEPROGRAMPROC, DeleteProgram) \
    X(PFNGLGETACTIVEUNIFORMPROC, GetActiveUniform) X(PFNGLUNIFORM1IPROC, Uniform1i) \
    X(PFNGLUNIFORM1FVPROC, Uniform1fv) X(PFNGLUNIFORM2FVPROC, Uniform2fv) X(PFNGLUNIFORM3FVPROC, Uniform3fv) \
    X(PFNGLUNIFORM4FVPROC, Uniform4fv) X(PFNGLUNIFORMMATRIX2FVPROC, UniformMatrix2fv) \
    X(PFNGLUNIFORMMATRIX3FVPROC, UniformMatrix3fv) X(PFNGLUNIFORMMATRIX4FVPROC, UniformMatrix4fv) \
    X(PFNGLBUFFERSUBDATAPROC, BufferSubData)
// clang-format on

/// Finds a function of the current context by its name.
using GlLoader = void* (*)(const char* name);

/// The functions of one context. They are looked up at run time, so a game starts on a machine with no OpenGL.
struct GlFunctions {
    /// Throws an Error if one is missing.
    explicit GlFunctions(GlLoader load);

    /// What the driver says of itself, such as its GL_RENDERER or GL_VERSION.
    std::string_view text(GLenum name) const { return reinterpret_cast<const char*>(GetString(name)); }

#define LIMNER_GL_DECLARE(Type, Name) Type Name = nullptr;
    LIMNER_GL_FUNCTIONS(LIMNER_GL_DECLARE)
#undef LIMNER_GL_DECLARE
};

} // namespace limner
