-- The lit scene of bench/lit/rules.md, in the same two ways as bench/lit/sfml_lit.cpp. A layer is a static SpriteBatch,
-- or with --baked one texture.

local ffi = require("ffi")
local dungeon = require("dungeon")
local ways = require("quads")
local floor, graphics = math.floor, love.graphics

local width, height = dungeon.width, dungeon.height
local scene = { width = width, height = height, comparedTick = 120, step = dungeon.step }
local layers, spriteArt, passes = {}, {}, {}
local quads, blends, fans, fanData, fanVertices
local picture, light, core, spare, halo, smallSpare

-- Gives a function that draws it.
local function makeLayer(number, art, baked)
    local cells, rows, starts = dungeon.layers[number], dungeon.rows, { [0] = 0 }
    local batch = graphics.newSpriteBatch(art, dungeon.columns * rows, "static")
    for column = 0, dungeon.columns do
        for row = 0, rows - 1 do
            local kind = cells[column * rows + row]
            if kind then batch:add(graphics.newQuad(32 * kind, 32 * number, 32, 32, art), 32 * column, 32 * row) end
        end
        starts[column + 1] = batch:getCount()
    end
    if not baked then
        return function(scroll)
            local first = floor(scroll / 32)
            batch:setDrawRange(starts[first] + 1, starts[first + width / 32 + 1] - starts[first])
            graphics.draw(batch, -scroll, 0)
        end
    end
    local whole = graphics.newCanvas(32 * dungeon.columns, 32 * rows)
    graphics.setBlendMode("replace", "premultiplied")
    whole:renderTo(function() graphics.draw(batch) end)
    local view = graphics.newQuad(0, 0, width, height, whole)
    return function(scroll)
        view:setViewport(scroll, 0, width, height)
        graphics.draw(whole, view)
    end
end

local function makeFans()
    local half, most = 128, 16384
    local falloff = love.image.newImageData(2 * half, 2 * half)
    falloff:mapPixel(function(x, y)
        local squared = math.min(((x + 0.5 - half) ^ 2 + (y + 0.5 - half) ^ 2) / half ^ 2, 1)
        local level = (1 - squared) ^ 2 / (1 + squared)
        return level, level, level, 1
    end)
    fans = graphics.newMesh(most, "triangles", "stream")
    fans:setTexture(graphics.newImage(falloff))
    fanData = love.data.newByteData(most * ffi.sizeof("Vertex"))
    fanVertices = ffi.cast("Vertex*", fanData:getFFIPointer())
end

local function makeTarget(shrink)
    local target = graphics.newCanvas(width / shrink, height / shrink)
    target:setFilter(shrink > 1 and "linear" or "nearest")
    return target
end

function scene.load(flags, readAsset)
    dungeon.load(flags.seed)
    local art = graphics.newImage(readAsset("bench/lit/dungeon.png"))
    for number = 0, 2 do layers[number] = makeLayer(number, art, number < flags.baked) end
    quads = ways.batch(art, #dungeon.sprites)
    for kind = 0, 3 do spriteArt[kind] = quads.part(32 * kind, 96, 32) end
    makeFans()

    blends = flags.way == "blend"
    picture, light, core, spare = makeTarget(blends and 4 or 1), makeTarget(4), makeTarget(4), makeTarget(4)
    halo, smallSpare = makeTarget(16), makeTarget(16)
    local source = readAsset("bench/lit/passes.glsl"):getString()
    for _, name in ipairs({ "bright", "blur", "glow", "compose" }) do
        local effect = "vec4 effect(vec4 color, Image image, vec2 at, vec2 pixel) { return vec4(%s(at), 1.0); }"
        passes[name] = graphics.newShader(source .. effect:format(name))
    end
end

-- With no target, the window. Whatever its size, it is drawn on in the screen's pixels.
local function drawOn(target)
    graphics.setCanvas(target)
    graphics.origin()
    if target then graphics.scale(target:getWidth() / width) end
end

local function cover(source) graphics.draw(source, 0, 0, 0, width / source:getWidth()) end

local function drawScene(target)
    drawOn(target)
    for number = 0, 2 do
        graphics.setBlendMode(number == 1 and "alpha" or "none")
        layers[number](dungeon.scroll(number))
    end
    graphics.setBlendMode("alpha")
    for i, sprite in ipairs(dungeon.sprites) do
        quads.add(spriteArt[(i - 1) % 4], floor(sprite.x + 0.5), floor(sprite.y + 0.5))
    end
    quads.flush()
end

local function setFanVertex(index, lamp, x, y)
    local vertex, color = fanVertices[index], lamp.color
    vertex.x, vertex.y = lamp.x + x, lamp.y + y
    vertex.u, vertex.v = (1 + x / lamp.radius) / 2, (1 + y / lamp.radius) / 2
    vertex.r, vertex.g, vertex.b, vertex.a = bit.rshift(color, 16), bit.rshift(color, 8) % 256, color % 256, 255
end

local function drawLights()
    local count = 0
    for _, lamp in ipairs(dungeon.lamps) do
        local corners = dungeon.visibleFrom(lamp)
        local last = corners[#corners]
        for _, corner in ipairs(corners) do
            setFanVertex(count, lamp, 0, 0)
            setFanVertex(count + 1, lamp, last.x, last.y)
            setFanVertex(count + 2, lamp, corner.x, corner.y)
            count, last = count + 3, corner
        end
    end
    fans:setVertices(fanData, 1, count)
    fans:setDrawRange(1, count)
    drawOn(light)
    graphics.clear(0x28 / 255, 0x28 / 255, 0x38 / 255)
    graphics.setBlendMode("screen", "premultiplied")
    graphics.draw(fans)
end

local function runPass(name, target, first, second, third)
    local shader = passes[name]
    drawOn(target)
    graphics.setShader(shader)
    shader:send("first", first)
    if second then shader:send("second", second) end
    if third then shader:send("third", third) end
    cover(light) -- for its texture coordinates
    graphics.setShader()
end

local function blur(target, source, across, down, gain)
    passes.blur:send("blurBy", { across / target:getWidth(), down / target:getHeight(), gain })
    runPass("blur", target, source)
end

function scene.draw()
    drawScene(picture)
    drawLights()
    graphics.setBlendMode("none")
    runPass("bright", core, picture, light)
    blur(spare, core, 1, 0, 2.5)
    blur(core, spare, 0, 1, 1)
    blur(smallSpare, core, 1, 0, 1)
    blur(halo, smallSpare, 0, 1, 1)
    runPass("glow", spare, core, halo)
    if not blends then return runPass("compose", nil, picture, light, spare) end

    drawScene()
    graphics.setBlendMode("multiply", "premultiplied")
    cover(light)
    graphics.setBlendMode("add", "premultiplied")
    cover(spare)
end

return scene
