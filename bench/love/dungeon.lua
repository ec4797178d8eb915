-- The state of the lit scene of bench/lit/rules.md, and what a lamp can see of it. bench/lit/dungeon.cpp and
-- visibility.cpp are the same in C++.

local ffi = require("ffi")
local abs, max, min = math.abs, math.max, math.min

local dungeon = { width = 1280, height = 720, columns = 128, rows = 23, layers = {}, sprites = {}, lamps = {} }
local columns, rows = dungeon.columns, dungeon.rows
local walls = { { 0, 0, columns, 1 }, { 0, rows - 1, columns, 1 } }
local state, tick = 1, 0

local function roll(sides)
    state = state * 48271 % 2147483647
    return state % sides
end

local function rollWalls(cells)
    for _, strip in ipairs({ 4, 10, 16 }) do
        local column = roll(4)
        while column < columns - 4 do
            local across = 1 + roll(4)
            local down = 1 + roll(3)
            walls[#walls + 1] = { column, strip + roll(4 - down), across, down }
            column = column + across + 1 + roll(4)
        end
    end
    for _, wall in ipairs(walls) do
        for column = wall[1], wall[1] + wall[3] - 1 do
            for row = wall[2], wall[2] + wall[4] - 1 do cells[column * rows + row] = roll(8) end
        end
    end
end

local function rollBody(left, across, top, down, right)
    local body = { right = right, top = top, bottom = top + down }
    body.x = left + roll(across) + 1 / 8
    body.y = top + roll(down) + 1 / 8
    body.speedX = (roll(17) - 8) / 4
    body.speedY = (roll(17) - 8) / 4
    return body
end

-- A layer's cells go column by column, from 0. An empty one is false or nil.
function dungeon.load(seed)
    state = seed
    for layer = 0, 2 do dungeon.layers[layer] = {} end
    for cell = 0, columns * rows - 1 do dungeon.layers[0][cell] = roll(8) end
    for cell = 0, columns * rows - 1 do dungeon.layers[1][cell] = roll(4) == 0 and roll(8) end
    rollWalls(dungeon.layers[2])
    for i = 1, 500 do dungeon.sprites[i] = rollBody(0, 1248, 0, 688, 1248) end
    local colors = { 0xffb060, 0x60a0ff, 0xff6070, 0x70ff90, 0xffffff, 0xd080ff }
    for i = 0, 15 do
        local lamp = rollBody(320 * math.floor(i / 4), 320, 48 + 192 * (i % 4), 64, dungeon.width)
        lamp.radius, lamp.color = 160 + roll(121), colors[1 + i % 6]
        dungeon.lamps[i + 1] = lamp
    end
end

local function advance(bodies)
    for _, body in ipairs(bodies) do
        if body.x < 0 or body.x > body.right then body.speedX = -body.speedX end
        if body.y < body.top or body.y > body.bottom then body.speedY = -body.speedY end
        body.x, body.y = body.x + body.speedX, body.y + body.speedY
    end
end

function dungeon.step()
    tick = tick + 1
    advance(dungeon.sprites)
    advance(dungeon.lamps)
end

function dungeon.scroll(layer) return (704 - abs(704 - tick % 1408)) * 2 ^ layer end

local litRim, turn = 8, 1e-4
local near, nearCount, radius = ffi.new("struct { double left, top, right, bottom; }[256]"), 0, 0
local pool, corners = {}, {}

local function reachOf(x, y)
    local perX, perY = 1 / x, 1 / y
    local reach = radius / max(abs(x), abs(y))
    for i = 0, nearCount - 1 do
        local box = near[i]
        local left, top, right, bottom = box.left * perX, box.top * perY, box.right * perX, box.bottom * perY
        local enters = max(min(left, right), min(top, bottom))
        if enters > 0 and enters < min(max(left, right), max(top, bottom)) then reach = min(reach, enters) end
    end
    return reach
end

local function addCorner(angle, x, y)
    local count = #corners + 1
    local corner = pool[count] or {}
    pool[count], corners[count] = corner, corner
    corner.angle, corner.x, corner.y = angle, x, y
end

local function castPast(x, y)
    local before, after = reachOf(x + y * turn, y - x * turn), reachOf(x - y * turn, y + x * turn)
    if max(before, after) < 0.99 then return end
    local angle = math.atan2(y, x)
    addCorner(angle - turn, x * before, y * before)
    if abs(after - before) > 0.01 then addCorner(angle + turn, x * after, y * after) end
end

local function castPastCorners(left, top, right, bottom)
    castPast(left, top)
    castPast(left, bottom)
    castPast(right, top)
    castPast(right, bottom)
end

local function edge(cell, inset, origin) return min(max(32 * cell + inset - origin, -radius), radius) end
local function byAngle(a, b) return a.angle < b.angle end

-- The corners of a polygon, in order round the lamp and measured from it. They last until the next call.
function dungeon.visibleFrom(lamp)
    local x, y = lamp.x + dungeon.scroll(2), lamp.y
    radius, nearCount = lamp.radius, 0
    for _, wall in ipairs(walls) do
        local box = near[nearCount]
        box.left, box.right = edge(wall[1], litRim, x), edge(wall[1] + wall[3], -litRim, x)
        box.top, box.bottom = edge(wall[2], litRim, y), edge(wall[2] + wall[4], -litRim, y)
        if box.left < box.right and box.top < box.bottom then nearCount = nearCount + 1 end
    end
    for i = #corners, 1, -1 do corners[i] = nil end
    castPastCorners(-radius, -radius, radius, radius)
    for i = 0, nearCount - 1 do castPastCorners(near[i].left, near[i].top, near[i].right, near[i].bottom) end
    table.sort(corners, byAngle)
    return corners
end

return dungeon
