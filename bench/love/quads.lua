-- Many parts of one image in one draw call, in both of LÖVE's ways: a SpriteBatch, and a Mesh whose vertices are
-- written through the FFI, which the JIT compiles to plain stores.

local ffi = require("ffi")
ffi.cdef("typedef struct { float x, y, u, v; uint8_t r, g, b, a; } Vertex;")

local ways = {}

function ways.batch(image, most)
    local batch = love.graphics.newSpriteBatch(image, most, "stream")
    local quads, tone = {}, 1
    function quads.part(x, y, width, height)
        return love.graphics.newQuad(x, y, width, height or width, image:getDimensions())
    end
    function quads.setAlpha(alpha)
        if alpha ~= tone then batch:setColor(1, 1, 1, alpha) end
        tone = alpha
    end
    function quads.add(part, x, y) batch:add(part, x, y) end
    function quads.addTurned(part, x, y, half, angle, scale) batch:add(part, x, y, angle, scale, scale, half, half) end
    function quads.flush()
        love.graphics.draw(batch)
        batch:clear()
    end
    return quads
end

function ways.mesh(image, most)
    local mesh = love.graphics.newMesh(4 * most, "triangles", "stream")
    local data = love.data.newByteData(4 * most * ffi.sizeof("Vertex"))
    local vertices = ffi.cast("Vertex*", data:getFFIPointer())
    ffi.fill(vertices, data:getSize(), 255)
    local indices = {}
    for first = 1, 4 * most, 4 do
        for _, corner in ipairs({ 0, 1, 2, 2, 1, 3 }) do indices[#indices + 1] = first + corner end
    end
    mesh:setVertexMap(indices)
    mesh:setTexture(image)

    local quads, count, tone = {}, 0, 255
    local function set(vertex, x, y, u, v) vertex.x, vertex.y, vertex.u, vertex.v, vertex.a = x, y, u, v, tone end
    -- From the top-left corner, and the cosine and sine of the angle, times the scale.
    local function put(part, x, y, c, s)
        local first, width, height = 4 * count, part.width, part.height
        set(vertices[first], x, y, part.left, part.top)
        set(vertices[first + 1], x - s * height, y + c * height, part.left, part.bottom)
        set(vertices[first + 2], x + c * width, y + s * width, part.right, part.top)
        set(vertices[first + 3], x + c * width - s * height, y + s * width + c * height, part.right, part.bottom)
        count = count + 1
    end
    function quads.part(x, y, width, height)
        local across, down = image:getDimensions()
        local part = { width = width, height = height or width, left = x / across, top = y / down }
        part.right, part.bottom = (x + part.width) / across, (y + part.height) / down
        return part
    end
    function quads.setAlpha(alpha) tone = math.floor(255 * alpha + 0.5) end
    function quads.add(part, x, y) put(part, x, y, 1, 0) end
    function quads.addTurned(part, x, y, half, angle, scale)
        local c, s = math.cos(angle) * scale, math.sin(angle) * scale
        put(part, x - (c - s) * half, y - (s + c) * half, c, s)
    end
    function quads.flush()
        mesh:setVertices(data)
        mesh:setDrawRange(1, 6 * count)
        love.graphics.draw(mesh)
        count = 0
    end
    return quads
end

return ways
