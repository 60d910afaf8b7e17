-- Puts a pack in the place of a log's records, unless the log has changed. Both
-- end on the same running hash, so a repeat is safe.
local log, pack = KEYS[1], ARGV[1]

local last = redis.call('LINDEX', log, -1)
if not last or string.sub(last, 1, 8) ~= string.sub(pack, 1, 8) then
  return 0
end
redis.call('DEL', log)
redis.call('RPUSH', log, pack)
return 1
