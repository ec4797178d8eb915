-- examples/sprites: the same numbers and motion, in an FFI array.

local ffi = require("ffi")
local ways = require("quads")

local width, height, side = 1280, 720, 16
local scene = { width = width, height = height }
local orbs, count, spin, quads, picture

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
    count, spin = flags.count, flags.spin
    quads = ways[flags.way](love.graphics.newImage(readAsset("examples/sprites/orb.png")), count)
    picture = quads.part(0, 0, side)
    orbs = ffi.new("struct { double x, y, speedX, speedY, angle; float scale, spin, growth; }[?]", count)
    local range = randomRange(flags.seed)
    for i = 0, count - 1 do
        local orb = orbs[i]
        orb.x = range(0, width - side)
        orb.y = range(0, height - side)
        orb.speedX = range(-3, 3)
        orb.speedY = range(-3, 3)
        orb.scale = 1
        if spin then
            orb.spin = range(0.02, 0.1)
            orb.growth = range(0.005, 0.02)
            orb.angle = range(0, 2 * math.pi)
            orb.scale = range(0.5, 1.5)
        end
    end
end

function scene.step()
    for i = 0, count - 1 do
        local orb = orbs[i]
        orb.x, orb.y = orb.x + orb.speedX, orb.y + orb.speedY
        if orb.x < 0 or orb.x > width - side then orb.speedX = -orb.speedX end
        if orb.y < 0 or orb.y > height - side then orb.speedY = -orb.speedY end
        orb.angle, orb.scale = orb.angle + orb.spin, orb.scale + orb.growth
        if orb.scale < 0.5 or orb.scale > 1.5 then orb.growth = -orb.growth end
    end
end

function scene.draw()
    love.graphics.clear(0x10 / 255, 0x18 / 255, 0x28 / 255)
    for i = 0, count - 1 do
        local orb = orbs[i]
        if spin then
            quads.addTurned(picture, orb.x + side / 2, orb.y + side / 2, side / 2, orb.angle, orb.scale)
        else
            quads.add(picture, orb.x, orb.y)
        end
    end
    quads.flush()
end

return scene
