-- Publish a reaction, unless its player has reached their limit. Returns 1 if it went out.
local race, count = unpack(KEYS)
local player, reaction, most, window_ms = unpack(ARGV)

local used = redis.call('INCR', count)
redis.call('PEXPIRE', count, window_ms, 'NX')
if most ~= '-1' and used > tonumber(most) then return 0 end

redis.call('SPUBLISH', race, 'reacted ' .. player .. ' ' .. reaction)
return 1
