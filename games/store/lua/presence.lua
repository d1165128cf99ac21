-- Record until when players count as connected. ARGV ends with pairs of a field and a time.
local race = KEYS[1]
local announce = ARGV[1]

-- Writing to a lobby that has just expired would bring its key back for good.
if redis.call('EXISTS', race) == 0 then return 0 end

redis.call('HSET', race, unpack(ARGV, 2))
if announce == '1' then redis.call('SPUBLISH', race, 'changed') end
return 1
