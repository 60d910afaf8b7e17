-- Puts records, of which there is at least one, in the place of a log's. Like
-- pack.lua, it adds before it takes away.
local log, batch = KEYS[1], 1000

for from = 1, #ARGV, batch do
  redis.call('RPUSH', log, unpack(ARGV, from, math.min(from + batch - 1, #ARGV)))
end
redis.call('LTRIM', log, -#ARGV, -1)
return 1
