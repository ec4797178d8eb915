// The OpenGL ES calls of src/render/gl, made on a WebGL 2 context.
import { bytes, floats, ints, reply, textAt } from "./memory";
let gl;
/** By the numbers that stand for them in C++, where 0 is none. No number is used again, even for another context. */
const objects = [null];
/** Directs the calls to a context. */
export function useContext(context) {
    gl = context;
}
/** A context that asks to come back when it is lost. */
export function openContext(canvas, alpha) {
    const context = canvas.getContext("webgl2", { alpha, antialias: false, depth: false });
    // Metal and Direct3D take a `flat` value from a triangle's first vertex, and a browser that must give the last one
    // rewrites every draw call. All of a quad's vertices have the same values.
    const useFirstVertex = () => {
        const provoking = context?.getExtension("WEBGL_provoking_vertex");
        provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    };
    useFirstVertex();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", useFirstVertex);
    return context;
}
/** Copies a canvas into the bound texture, with premultiplied alpha. */
export function uploadCanvas(canvas, x, y) {
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}
/** The name that tells a GPU from an emulation of one. Chromium's RENDERER is the same for both. */
function rendererName(context) {
    const info = context.getExtension("WEBGL_debug_renderer_info");
    return String(context.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
}
const objectOf = (name) => objects[name];
function nameOf(object) {
    return objects.push(object) - 1;
}
/** The renderer makes and deletes one at a time. */
const generator = (create) => (_count, name) => {
    ints[name >> 2] = nameOf(create());
};
const deleter = (remove) => (_count, name) => {
    remove(objectOf(ints[name >> 2]));
    objects[ints[name >> 2]] = null;
};
const logReader = (read) => (name, room, _length, text) => {
    new TextEncoder().encodeInto(read(objectOf(name)) ?? "", bytes.subarray(text, text + room - 1));
};
const vectors = (method, size) => (name, count, from) => gl[method](objectOf(name), floats, from >> 2, count * size);
const matrices = (method, size) => (name, count, _transpose, from) => gl[method](objectOf(name), false, floats, from >> 2, count * size);
const calls = {
    AttachShader: (program, shader) => gl.attachShader(objectOf(program), objectOf(shader)),
    BindBuffer: (target, name) => gl.bindBuffer(target, objectOf(name)),
    BindFramebuffer: (target, name) => gl.bindFramebuffer(target, objectOf(name)),
    BindTexture: (target, name) => gl.bindTexture(target, objectOf(name)),
    BindVertexArray: (name) => gl.bindVertexArray(objectOf(name)),
    BufferData: (target, size, data, usage) => data ? gl.bufferData(target, bytes.subarray(data, data + size), usage) : gl.bufferData(target, size, usage),
    BufferSubData: (target, offset, size, data) => gl.bufferSubData(target, offset, bytes, data, size),
    CompileShader: (name) => gl.compileShader(objectOf(name)),
    CreateProgram: () => nameOf(gl.createProgram()),
    CreateShader: (stage) => nameOf(gl.createShader(stage)),
    DeleteFramebuffers: deleter((object) => gl.deleteFramebuffer(object)),
    DeleteProgram: (name) => gl.deleteProgram(objectOf(name)),
    DeleteShader: (name) => gl.deleteShader(objectOf(name)),
    DeleteTextures: deleter((object) => gl.deleteTexture(object)),
    FramebufferTexture2D: (target, slot, kind, name) => gl.framebufferTexture2D(target, slot, kind, objectOf(name), 0),
    GenBuffers: generator(() => gl.createBuffer()),
    GenFramebuffers: generator(() => gl.createFramebuffer()),
    GenTextures: generator(() => gl.createTexture()),
    GenVertexArrays: generator(() => gl.createVertexArray()),
    GetActiveUniform(program, index, room, length, count, type, text) {
        const uniform = gl.getActiveUniform(objectOf(program), index);
        ints[count >> 2] = uniform?.size ?? 0;
        ints[type >> 2] = uniform?.type ?? 0;
        logReader(() => uniform?.name ?? "")(program, room, length, text);
    },
    GetIntegerv: (what, value) => (ints[value >> 2] = gl.getParameter(what)),
    GetProgramInfoLog: logReader((object) => gl.getProgramInfoLog(object)),
    GetProgramiv: (name, what, value) => (ints[value >> 2] = gl.getProgramParameter(objectOf(name), what)),
    GetShaderInfoLog: logReader((object) => gl.getShaderInfoLog(object)),
    GetUniformLocation: (program, name) => nameOf(gl.getUniformLocation(objectOf(program), textAt(name))),
    LinkProgram: (name) => gl.linkProgram(objectOf(name)),
    ReadPixels: (x, y, width, height, format, type, to) => gl.readPixels(x, y, width, height, format, type, bytes, to),
    ShaderSource(name, count, parts) {
        const texts = Array.from(ints.subarray(parts >> 2, (parts >> 2) + count), (part) => textAt(part));
        gl.shaderSource(objectOf(name), texts.join(""));
    },
    TexImage2D: (target, level, stored, width, height, border, format, type) => gl.texImage2D(target, level, stored, width, height, border, format, type, null),
    TexSubImage2D: (target, level, x, y, width, height, format, type, from) => gl.texSubImage2D(target, level, x, y, width, height, format, type, bytes, from),
    Uniform1fv: vectors("uniform1fv", 1),
    Uniform1i: (name, value) => gl.uniform1i(objectOf(name), value),
    Uniform2fv: vectors("uniform2fv", 2),
    Uniform3fv: vectors("uniform3fv", 3),
    Uniform4fv: vectors("uniform4fv", 4),
    UniformMatrix2fv: matrices("uniformMatrix2fv", 4),
    UniformMatrix3fv: matrices("uniformMatrix3fv", 9),
    UniformMatrix4fv: matrices("uniformMatrix4fv", 16),
    Uniform4f: (name, x, y, z, w) => gl.uniform4f(objectOf(name), x, y, z, w),
    UseProgram: (name) => gl.useProgram(objectOf(name)),
    GetString: (what) => reply(what === gl.RENDERER ? rendererName(gl) : "OpenGL ES 3.0"),
};
/** Those not listed take plain numbers, and differ from WebGL's only in their first letter. */
export const glImports = new Proxy(calls, {
    get(listed, name) {
        const method = name[0].toLowerCase() + name.slice(1);
        return listed[name] ?? ((...numbers) => gl[method](...numbers));
    },
});
