#!lua flags=allow-oom
-- Take an ending out of the stream. With the third key, it is copied there first.
-- It runs even when Redis is full, which a transaction would not.
local endings, failures, set_aside = unpack(KEYS)
local group, id = unpack(ARGV)

local entry = set_aside and redis.call('XRANGE', endings, id, id)[1]
if entry then redis.call('XADD', set_aside, '*', unpack(entry[2])) end
redis.call('XACK', endings, group, id)
redis.call('XDEL', endings, id)
redis.call('HDEL', failures, id)
