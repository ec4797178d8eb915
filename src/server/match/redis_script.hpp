#pragma once

#include <array>

namespace limner::net::matching {

/// However many servers and rooms there are, these are all the keys.
inline constexpr std::array redisKeys{"limner:leases", "limner:servers", "limner:loads",
                                      "limner:intact", "limner:rooms",   "limner:filings",
                                      "limner:index",  "limner:drafts",  "limner:versions"};

/// The Directory's calls as Redis runs them, each atomically. The first argument names the call. The script does not
/// parse records. The index is a sorted set of "HEADING RANK ROOM", read by prefix, where a heading is an IndexEntry's
/// key. A room's filings are its index entries, as " HEADING RANK" for each.
///
/// The keys refer to each other, so they are right only together. Each holds a placeholder, since Redis removes a key
/// that is empty. A key that is missing has therefore been evicted or deleted, and the script then drops the rest. The
/// servers learn of that when they next announce themselves, and list their rooms again.
inline constexpr const char* redisScript = R"lua(
local leases, servers, loads, intact, rooms, filings, index, drafts, versions = unpack(KEYS)
local call = redis.call
local time = call('TIME')
local now = time[1] + time[2] / 1e6
local placeholder = '-'

if ARGV[1] == 'probe' then
    call('HSET', intact, '', 1) -- a replica, or a Redis that is out of memory, refuses this
    call('HDEL', intact, '')
    return time
end

local function createKeys()
    for _, key in ipairs({servers, loads, intact, rooms, filings, versions}) do call('HSET', key, placeholder, '') end
    for _, key in ipairs({leases, drafts}) do call('ZADD', key, '+inf', placeholder) end
    call('ZADD', index, 0, placeholder)
end

local function leaseholders(most)
    return call('ZRANGEBYSCORE', leases, '-inf', '(+inf', 'LIMIT', 0, most)
end

local function under(heading, most)
    local found = call('ZRANGEBYLEX', index, '[' .. heading .. ' ', '(' .. heading .. '!', 'LIMIT', 0, most)
    local ids = {}
    for i, line in ipairs(found) do ids[i] = line:match('%S*$') end
    return ids, found
end

-- With no record, the room is removed.
local function file(room, record, new)
    local old = call('HGET', filings, room) or ''
    call('ZREM', drafts, room)
    if record then
        call('HSET', rooms, room, record)
        call('HSET', filings, room, new)
    else
        call('HDEL', rooms, room)
        call('HDEL', filings, room)
        new = ''
    end
    for line, heading in new:gmatch(' ((%S+) %d+)') do
        call('ZADD', index, 0, line .. ' ' .. room)
        if not old:find(' ' .. heading .. ' ', 1, true) then
            call('HSET', versions, heading, room .. time[1] .. time[2])
        end
    end
    for line, heading in old:gmatch(' ((%S+) %d+)') do
        if not new:find(' ' .. line, 1, true) then
            call('ZREM', index, line .. ' ' .. room)
            if #under(heading, 1) == 0 then call('HDEL', versions, heading) end
        end
    end
end

-- So that no call takes long, a server with many rooms goes over several.
local function remove(server)
    for _, key in ipairs({servers, loads, intact}) do call('HDEL', key, server) end
    local ids, lines = under('owner/' .. server, 500)
    for i, room in ipairs(ids) do
        file(room)
        call('ZREM', index, lines[i])
    end
    if #ids < 500 then call('ZREM', leases, server) else call('ZADD', leases, 0, server) end
end

local reads, writes = {}, {}

function writes.announce(server, record, load, life)
    call('ZADD', leases, now + life, server)
    call('HSET', servers, server, record)
    call('HSET', loads, server, load)
    return {time[1], time[2], 1 - call('HSETNX', intact, server, 1)}
end

function writes.leave(server)
    remove(server)
    if #leaseholders(1) == 0 then call('UNLINK', unpack(KEYS)) end
end

function reads.members()
    local all = {}
    for _, server in ipairs(leaseholders(1000)) do
        table.insert(all, call('HGET', servers, server) or '')
        table.insert(all, call('HGET', loads, server) or '')
    end
    return all
end

function writes.open(owner, heading, version, life, room, record, filed)
    if (call('HGET', versions, heading) or '') ~= version or call('HEXISTS', servers, owner) == 0 then return 0 end
    file(room, record, filed)
    call('ZADD', drafts, now + life, room)
    redis.pcall('HINCRBY', loads, owner, 1)
    return 1
end

-- After the load come a room, its record or nothing, its filings and whether it revives, for each change.
function writes.update(owner, load)
    local present = call('HEXISTS', servers, owner) == 1
    if present then call('HSET', loads, owner, load) end
    local unlisted = {}
    for i = 4, #ARGV, 4 do
        local room, record, filed, revives = unpack(ARGV, i, i + 3)
        if record == '' then
            file(room)
        elseif present and (revives == '1' or call('HEXISTS', rooms, room) == 1) then
            file(room, record, filed)
        else
            table.insert(unlisted, room)
        end
    end
    return unlisted
end

function writes.strike(room, owner)
    file(room)
    call('HDEL', intact, owner)
end

function reads.find(room)
    return call('HGET', rooms, room)
end

function reads.under(heading, most)
    local ids = under(heading, most + 1)
    local page = {call('HGET', versions, heading) or '', #ids > tonumber(most) and 1 or 0}
    for i = 1, math.min(#ids, most) do table.insert(page, call('HGET', rooms, ids[i]) or '') end
    return page
end

local existing = call('EXISTS', unpack(KEYS))
if existing > 0 and existing < #KEYS then call('UNLINK', unpack(KEYS)) end
for _, server in ipairs(call('ZRANGEBYSCORE', leases, '-inf', now, 'LIMIT', 0, 4)) do remove(server) end
for _, room in ipairs(call('ZRANGEBYSCORE', drafts, '-inf', now, 'LIMIT', 0, 500)) do file(room) end
if reads[ARGV[1]] then return reads[ARGV[1]](unpack(ARGV, 2)) end
if existing < #KEYS then createKeys() end
local result = writes[ARGV[1]](unpack(ARGV, 2))
-- When the last server has gone, there is none to clear up after it.
for _, key in ipairs(KEYS) do call('EXPIRE', key, 10) end
return result
)lua";

} // namespace limner::net::matching
