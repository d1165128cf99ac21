-- Give a whole group one race, if every one of them is still waiting. Returns 1 if so.
-- After the first three, KEYS has each player's ticket, and ARGV their id.
local queue, leases, formed = KEYS[1], KEYS[2], KEYS[3]
local code, record, keep_ms = ARGV[1], ARGV[2], ARGV[3]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local has_lease = {}
for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, now, '+inf')) do
  has_lease[string.match(lease, '^%S+')] = true
end
for i = 4, #ARGV do
  if not (has_lease[ARGV[i]] and redis.call('ZSCORE', queue, ARGV[i])) then return 0 end
end

for i = 4, #ARGV do
  redis.call('ZREM', queue, ARGV[i])
  redis.call('SET', KEYS[i], code, 'PX', keep_ms)
end
-- The race goes in with the tickets, so that any process can start it if this one dies now.
redis.call('HSET', formed, code, record)
redis.call('PEXPIRE', formed, keep_ms)
return 1
