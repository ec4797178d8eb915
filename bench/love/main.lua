-- The scenes in LÖVE, with the flags and the output of bench/support/contender.cpp.
--   love bench/love sprites|game|lit [--way batch|mesh|shader|blend] [--baked N] [--count N] [--ordinary|--spin]
--                                    [--seed N] [--seconds S] [--screenshot FILE]

local warmUpFrames, leastFrames = 5, 10

local switches = { ordinary = true, spin = true }

local function readFlags(words)
    local flags = { count = 20000, seed = 1, seconds = 2, baked = 0, way = "mesh" }
    for i, word in ipairs(words) do
        local name = word:match("^%-%-(.+)")
        if name then flags[name] = switches[name] or tonumber(words[i + 1]) or words[i + 1] end
    end
    return flags
end

-- LÖVE's own file system ends at this folder.
local function readAsset(path)
    local file = assert(io.open(love.filesystem.getSource() .. "/../../" .. path, "rb"))
    local data = love.filesystem.newFileData(file:read("*a"), path)
    file:close()
    return data
end

local function saveNextFrame(path)
    love.graphics.captureScreenshot(function(picture)
        local file = assert(io.open(path, "wb"))
        file:write(picture:encode("png"):getString())
        file:close()
    end)
end

local function printFigures(times)
    local sorted = {}
    for i, time in ipairs(times) do sorted[i] = time end
    table.sort(sorted)
    local kibibytes = assert(io.open("/proc/self/status")):read("*a"):match("VmHWM:%s*(%d+)")
    print(("median %.3f\npeakBytes %.0f"):format(sorted[math.floor(#sorted / 2) + 1], kibibytes * 1024))
    for _, time in ipairs(times) do print(("frame %.4f"):format(time)) end
end

local function play(words)
    local flags = readFlags(words)
    local scene = require(words[1])
    assert(love.window.setMode(scene.width, scene.height, { vsync = 0, stencil = false, x = 0, y = 0 }))
    love.graphics.setDefaultFilter(flags.spin and "linear" or "nearest")
    scene.load(flags, readAsset)

    local function frame()
        love.event.pump()
        love.event.clear()
        scene.step()
        scene.draw()
        love.graphics.present()
    end
    for _ = warmUpFrames + 1, scene.comparedTick or 0 do scene.step() end
    for shown = 1, warmUpFrames do
        if shown == warmUpFrames and flags.screenshot then saveNextFrame(flags.screenshot) end
        frame()
    end
    if flags.screenshot then return scene.hits and print("hits " .. scene.hits()) end

    local times, total = {}, 0
    while total < flags.seconds * 1000 or #times < leastFrames do
        local start = love.timer.getTime()
        frame()
        times[#times + 1] = (love.timer.getTime() - start) * 1000
        total = total + times[#times]
    end
    printFigures(times)
end

function love.run()
    play(love.arg.parseGameArguments(arg))
    return function() return 0 end
end
