-- Keep a job's answer, unless one as good is there. An answer begins with its rank; lower is better.
local answers, ages, pending, done = unpack(KEYS)
local job_id, rank, answer, most_kept, keep_s = unpack(ARGV)

local known = redis.call('HGET', answers, job_id)
if not known or tonumber(rank) < tonumber(string.match(known, '^%d+')) then
  redis.call('HSET', answers, job_id, rank .. ' ' .. answer)
end
-- A stream, because any number may be waiting, and one may only be about to.
if redis.call('DEL', pending) == 1 then
  redis.call('XADD', done, '*', 'done', 1)
  redis.call('EXPIRE', done, 10)
end

local time = redis.call('TIME')
redis.call('ZADD', ages, time[1] * 1000000 + time[2], job_id)
while redis.call('ZCARD', ages) > tonumber(most_kept) do
  redis.call('HDEL', answers, redis.call('ZPOPMIN', ages)[1])
end
redis.call('EXPIRE', answers, keep_s)
redis.call('EXPIRE', ages, keep_s)
