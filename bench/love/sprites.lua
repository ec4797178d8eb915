-- The scenes of bench/sprites: the same numbers and motion, in an FFI array.

local ffi = require("ffi")
local ways = require("quads")

local width, height = 1280, 720
local scene = { width = width, height = height }
local sprites, count, spin, quads
local parts = {}

-- The file, and the x, width and height of each part.
local orbSheet = { path = "examples/sprites/orb.png", { 0, 16, 16 } }
local ordinarySheet = {
    path = "bench/sprites/ordinary.png",
    { 0, 12, 12 }, { 14, 16, 16 }, { 32, 24, 24 }, { 58, 24, 24 },
    { 84, 32, 32 }, { 118, 42, 30 }, { 162, 36, 48 }, { 200, 48, 48 },
}

-- limner::Random, which is SplitMix64.
local function randomRange(seed)
    local state = 0ULL + seed
    local function folded(bits, shift) return bit.bxor(bits, bit.rshift(bits, shift)) end
    return function(low, high)
        state = state + 0x9e3779b97f4a7c15ULL
        local bits = folded(folded(folded(state, 30) * 0xbf58476d1ce4e5b9ULL, 27) * 0x94d049bb133111ebULL, 31)
        return low + (high - low) * (tonumber(bit.rshift(bits, 11)) * 2 ^ -53)
    end
end

function scene.load(flags, readAsset)
    local sheet = flags.ordinary and ordinarySheet or orbSheet
    count, spin = flags.count, flags.spin
    quads = ways[flags.way](love.graphics.newImage(readAsset(sheet.path)), count)
    for i, part in ipairs(sheet) do parts[i] = quads.part(part[1], 0, part[2], part[3]) end
    sprites = ffi.new([[struct {
        double x, y, speedX, speedY, angle;
        float scale, spin, growth;
        int part, width, height;
    }[?] ]], count)
    local range = randomRange(flags.seed)
    for i = 0, count - 1 do
        local sprite = sprites[i]
        sprite.part = #sheet > 1 and 1 + math.floor(range(0, #sheet)) or 1
        sprite.width, sprite.height = unpack(sheet[sprite.part], 2)
        sprite.x = range(0, width - sprite.width)
        sprite.y = range(0, height - sprite.height)
        sprite.speedX = range(-3, 3)
        sprite.speedY = range(-3, 3)
        sprite.scale = 1
        if spin then
            sprite.spin = range(0.02, 0.1)
            sprite.growth = range(0.005, 0.02)
            sprite.angle = range(0, 2 * math.pi)
            sprite.scale = range(0.5, 1.5)
        end
    end
end

function scene.step()
    for i = 0, count - 1 do
        local sprite = sprites[i]
        sprite.x, sprite.y = sprite.x + sprite.speedX, sprite.y + sprite.speedY
        if sprite.x < 0 or sprite.x > width - sprite.width then sprite.speedX = -sprite.speedX end
        if sprite.y < 0 or sprite.y > height - sprite.height then sprite.speedY = -sprite.speedY end
        sprite.angle, sprite.scale = sprite.angle + sprite.spin, sprite.scale + sprite.growth
        if sprite.scale < 0.5 or sprite.scale > 1.5 then sprite.growth = -sprite.growth end
    end
end

function scene.draw()
    love.graphics.clear(0x10 / 255, 0x18 / 255, 0x28 / 255)
    for i = 0, count - 1 do
        local sprite = sprites[i]
        if spin then
            local half = sprite.width / 2
            quads.addTurned(parts[sprite.part], sprite.x + half, sprite.y + half, half, sprite.angle, sprite.scale)
        else
            quads.add(parts[sprite.part], sprite.x, sprite.y)
        end
    end
    quads.flush()
end

return scene
