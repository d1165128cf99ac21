-- Take a player out of the queue with a blank ticket. Returns 0 if they have a ticket already.
local queue, ticket = unpack(KEYS)
local player, hold_ms = unpack(ARGV)

if not redis.call('SET', ticket, '', 'NX', 'PX', hold_ms) then return 0 end
redis.call('ZREM', queue, player)
return 1
