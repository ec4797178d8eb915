-- The whole game of bench/game/rules.md, with FFI arrays and a uniform grid, as bench/game/peer_game.cpp has it. A layer
-- is a static SpriteBatch, or with --baked one texture. The back one covers the window, so it is not blended and
-- nothing is cleared.

local ffi = require("ffi")
local ways = require("quads")
local floor, graphics = math.floor, love.graphics

local width, height = 1920, 1080
local columns, rows, columnsInView = 256, 34, 61
local enemyCount, bulletCount, labelCount = 500, 5000, 100
local sparksInTick, sparkAges = 400, 50
local gridColumns, gridRows = 65, 38

ffi.cdef("typedef struct { float x, y, speedX, speedY; } Body;")
local enemies, bullets = ffi.new("Body[?]", enemyCount), ffi.new("Body[?]", bulletCount)
local sparks, sparkKinds = ffi.new("Body[?]", sparksInTick * sparkAges), ffi.new("uint8_t[?]", sparksInTick * sparkAges)
local labels = ffi.new("struct { int x, y; }[?]", labelCount)
local heads = ffi.new("int[?]", gridColumns * gridRows)
local entries = ffi.new("struct { float x, y; int next; }[?]", 9 * enemyCount + 1)

local scene = { width = width, height = height, comparedTick = 120 }
local state, tick, hits, flying = 1, 0, 0, 0
local layers, enemyArt, sparkArt = {}, {}, {}
local quads, bulletArt, text, ascent

local function roll(sides)
    state = state * 48271 % 2147483647
    return state % sides
end

local function launch(body, x, y, steps, inPixel)
    body.x, body.y = x, y
    body.speedX = (roll(2 * steps + 1) - steps) / inPixel
    body.speedY = (roll(2 * steps + 1) - steps) / inPixel
end

local function rollLayer(number)
    local low, high, rarity = unpack(number == 1 and { 3, 8, 12 } or { 0, 3, 40 })
    local roof, ground, cells = low, low, {}
    local function wander(depth) return math.min(math.max(depth + roll(3) - 1, low), high) end
    local function tile(row)
        if number == 0 then return roll(8) end
        if row < roof or row > rows - 1 - ground then return roll(4) end
        if row == roof then return 5 end
        if row == rows - 1 - ground then return 4 end
        return roll(rarity) == 0 and 6 + roll(2)
    end
    for column = 0, columns - 1 do
        if number > 0 then
            roof = wander(roof)
            ground = wander(ground)
        end
        for row = 0, rows - 1 do cells[column * rows + row] = tile(row) end
    end
    return cells
end

-- Gives a function that draws it. It wraps by ending with a screenful of its start.
local function makeLayer(number, art, baked)
    local cells, starts = rollLayer(number), { [0] = 0 }
    local batch = graphics.newSpriteBatch(art, (columns + columnsInView) * rows, "static")
    for column = 0, columns + columnsInView - 1 do
        for row = 0, rows - 1 do
            local kind = cells[column % columns * rows + row]
            if kind then batch:add(graphics.newQuad(32 * kind, 32 * number, 32, 32, art), 32 * column, 32 * row) end
        end
        starts[column + 1] = batch:getCount()
    end
    if not baked then
        return function(scroll)
            local first = floor(scroll / 32)
            batch:setDrawRange(starts[first] + 1, starts[first + columnsInView] - starts[first])
            graphics.draw(batch, -scroll, 0)
        end
    end
    local whole = graphics.newCanvas(32 * (columns + columnsInView), 32 * rows)
    graphics.setBlendMode("replace", "premultiplied")
    whole:renderTo(function() graphics.draw(batch) end)
    local view = graphics.newQuad(0, 0, width, height, whole)
    return function(scroll)
        view:setViewport(scroll, 0, width, height)
        graphics.draw(whole, view)
    end
end

function scene.load(flags, readAsset)
    state = flags.seed
    local art = graphics.newImage(readAsset("bench/game/art.png"))
    for number = 0, 2 do layers[number] = makeLayer(number, art, number < flags.baked) end
    for i = 0, enemyCount - 1 do
        local x = roll(width - 32) + 1 / 16
        launch(enemies[i], x, roll(height - 32) + 1 / 16, 8, 4)
    end

    quads = ways[flags.way](art, enemyCount + bulletCount + sparksInTick * sparkAges)
    for i = 0, 15 do enemyArt[i] = quads.part(32 * (i % 4), 96 + 32 * floor(i / 4), 32) end
    for kind = 0, 3 do sparkArt[kind] = quads.part(144 + 8 * kind, 96, 6) end
    bulletArt = quads.part(128, 96, 8)
    local font = graphics.newFont(readAsset("examples/explorer/glimmer.ttf"), 20)
    text, ascent = graphics.newText(font), font:getBaseline()
end

local function cellOf(place) return floor(place / 32) + 2 end

local function fillGrid()
    ffi.fill(heads, ffi.sizeof(heads))
    local used = 0
    for i = 0, enemyCount - 1 do
        local x, y = enemies[i].x, enemies[i].y
        for row = cellOf(y - 8), cellOf(y + 32) do
            for cell = row * gridColumns + cellOf(x - 8), row * gridColumns + cellOf(x + 32) do
                used = used + 1
                entries[used].x, entries[used].y, entries[used].next = x, y, heads[cell]
                heads[cell] = used
            end
        end
    end
end

local function hitsAnEnemy(x, y)
    local i = heads[cellOf(y) * gridColumns + cellOf(x)]
    while i > 0 do
        local across, down = x - entries[i].x, y - entries[i].y
        if across > -8 and across < 32 and down > -8 and down < 32 then return true end
        i = entries[i].next
    end
    return false
end

local function replaceBullets()
    local kept = 0
    for i = 0, flying - 1 do
        local x, y = bullets[i].x, bullets[i].y
        if x >= -8 and x <= width and y >= -8 and y <= height then
            if hitsAnEnemy(x, y) then
                hits = hits + 1
            else
                bullets[kept] = bullets[i]
                kept = kept + 1
            end
        end
    end
    for i = kept, bulletCount - 1 do
        local x = 120.125 + 240 * roll(8)
        launch(bullets[i], x, 108.125 + 216 * roll(5), 24, 4)
    end
    flying = bulletCount
end

local function firstSparkOf(birth) return birth % sparkAges * sparksInTick end

local function advance(body) body.x, body.y = body.x + body.speedX, body.y + body.speedY end

function scene.step()
    tick = tick + 1
    fillGrid()
    replaceBullets()
    for first = firstSparkOf(tick), firstSparkOf(tick) + sparksInTick - 1, 10 do
        local enemy = enemies[roll(enemyCount)]
        for i = first, first + 9 do
            sparkKinds[i] = roll(4)
            launch(sparks[i], enemy.x + 13 + 1 / 32, enemy.y + 13 + 1 / 32, 48, 16)
        end
    end
    for i = 0, labelCount - 1 do labels[i].x, labels[i].y = floor(enemies[i].x), floor(enemies[i].y) - 4 end
    for i = 0, enemyCount - 1 do
        local enemy = enemies[i]
        if enemy.x < 0 or enemy.x > width - 32 then enemy.speedX = -enemy.speedX end
        if enemy.y < 0 or enemy.y > height - 32 then enemy.speedY = -enemy.speedY end
        advance(enemy)
    end
    for i = 0, bulletCount - 1 do advance(bullets[i]) end
    for i = 0, sparksInTick * sparkAges - 1 do
        sparks[i].speedY = sparks[i].speedY + 1 / 16
        advance(sparks[i])
    end
end

local function add(part, body) quads.add(part, floor(body.x + 0.5), floor(body.y + 0.5)) end

function scene.draw()
    for number = 0, 2 do
        graphics.setBlendMode(number == 0 and "none" or "alpha")
        layers[number](tick * 2 ^ number % (32 * columns))
    end
    local frame = floor((tick - 1) / 8)
    quads.setAlpha(1)
    for i = 0, enemyCount - 1 do add(enemyArt[i % 4 * 4 + (frame + floor(i / 4)) % 4], enemies[i]) end
    for i = 0, bulletCount - 1 do add(bulletArt, bullets[i]) end
    for age = math.min(tick, sparkAges), 1, -1 do
        quads.setAlpha(1 - age / 64)
        local first = firstSparkOf(tick - age + 1)
        for i = first, first + sparksInTick - 1 do add(sparkArt[sparkKinds[i]], sparks[i]) end
    end
    quads.flush()

    text:clear()
    for i = 0, labelCount - 1 do text:add(tostring(hits + tick * (i + 1)), labels[i].x, labels[i].y - ascent) end
    graphics.draw(text)
end

function scene.hits() return hits end

return scene
