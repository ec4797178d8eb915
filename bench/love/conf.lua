function love.conf(settings)
    settings.window = false -- main.lua opens it, at the scene's size
    for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
        settings.modules[unused] = false
    end
end

-- Without this LÖVE would show the error in a window, and wait.
function love.errorhandler(message)
    io.stderr:write(debug.traceback("love: " .. tostring(message)), "\n")
    os.exit(1)
end
