-- Renew or end the leases of one process's sockets, and drop whoever has none left.
-- After the first four, KEYS has a ticket for each socket, and ARGV its lease and whether it stays.
-- Returns how many are waiting and online, whether a race awaits its start, and for each socket
-- whether its player has a ticket, the code of their race (or ''), and how long they have waited.
local queue, leases, formed, online = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local lease_ms, presence_ms = ARGV[1], ARGV[2]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function player_of(lease) return string.match(lease, '^%S+') end

local answers = {}
for i = 1, #KEYS - 4 do
  local lease, stays = ARGV[2 * i + 1], ARGV[2 * i + 2] == '1'
  local player, ticket = player_of(lease), redis.call('GET', KEYS[4 + i])
  if stays then redis.call('ZADD', online, now + presence_ms, player) end
  if stays and not ticket then
    redis.call('ZADD', leases, now + lease_ms, lease)
    redis.call('ZADD', queue, 'NX', now, player)
  else
    redis.call('ZREM', leases, lease)
  end
  -- Nobody is sent to a race before it is there.
  local is_ready = ticket and redis.call('HEXISTS', formed, ticket) == 0
  local since = redis.call('ZSCORE', queue, player) or now
  answers[i] = {ticket and 1 or 0, is_ready and ticket or '', now - since}
end

redis.call('ZREMRANGEBYSCORE', leases, 0, now)
redis.call('ZREMRANGEBYSCORE', online, 0, now)
local has_lease = {}
for _, lease in ipairs(redis.call('ZRANGE', leases, 0, -1)) do has_lease[player_of(lease)] = true end
for _, player in ipairs(redis.call('ZRANGE', queue, 0, -1)) do
  if not has_lease[player] then
    redis.call('ZREM', queue, player)
    redis.call('ZREM', online, player)
  end
end

redis.call('PEXPIRE', queue, lease_ms)
redis.call('PEXPIRE', leases, lease_ms)
redis.call('PEXPIRE', online, presence_ms)
return {
  redis.call('ZCARD', queue), redis.call('ZCARD', online), redis.call('EXISTS', formed), answers
}
