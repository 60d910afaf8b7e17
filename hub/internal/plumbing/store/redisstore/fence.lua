local key, undo = KEYS[1], 'PERSIST'
redis.call('PERSIST', key)
redis.set_repl(redis.REPL_NONE)
if redis.call('PEXPIRE', key, '1000000000000') == 0 then
  redis.call('SET', key, '')
  undo = 'DEL'
end
redis.set_repl(redis.REPL_REPLICA)
return redis.call(undo, key)
