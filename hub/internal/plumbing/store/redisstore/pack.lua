-- Puts a pack in the place of a log's records, unless the log has changed. Both
-- end on the same running hash, so a repeat is safe.
--
-- No script may touch a key after emptying it. While its slot migrates, a Cluster
-- refuses commands on a key that is missing, and undoes nothing.
local log, pack = KEYS[1], ARGV[1]

local last = redis.call('LINDEX', log, -1)
if not last or string.sub(last, 1, 8) ~= string.sub(pack, 1, 8) then
  return 0
end
-- This changes nothing. It fails first if the right is missing, and a full Redis
-- lets a script go on that has begun to write.
redis.call('LTRIM', log, 0, -1)
redis.call('RPUSH', log, pack)
redis.call('LTRIM', log, -1, -1)
return 1
