#!lua flags=allow-oom
-- Create the workers' consumer group, even when Redis is full. Another worker may have been first.
redis.pcall('XGROUP', 'CREATE', KEYS[1], ARGV[1], '0', 'MKSTREAM')
