package redisstore_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// stall keeps a replica from applying or acknowledging anything, while its link stays up.
func stall(replica *testkit.Redis) (resume func()) {
	replica.Do("CLIENT", "PAUSE", testkit.Patience.Milliseconds(), "WRITE")
	return func() { replica.Do("CLIENT", "UNPAUSE") }
}

// everyCall has each kind, on what the writes among them leave.
func everyCall(s store.Store) map[string]func(context.Context) error {
	a, failure := []byte("a"), func(_ any, err error) error { return err }
	return map[string]func(context.Context) error{
		"append":     func(ctx context.Context) error { return s.Append(ctx, "log", store.Head{}, a) },
		"put":        func(ctx context.Context) error { return s.PutLog(ctx, "put", [][]byte{a}) },
		"pack":       func(ctx context.Context) error { return s.PackLog(ctx, "put") },
		"delete log": func(ctx context.Context) error { return s.PutLog(ctx, "none", nil) },
		"swap":       func(ctx context.Context) error { return s.Swap(ctx, "value", nil, a) },
		"delete":     func(ctx context.Context) error { return s.Delete(ctx, "none") },
		"add":        func(ctx context.Context) error { return s.Add(ctx, "set", store.Member{Name: "a"}) },
		"remove":     func(ctx context.Context) error { return s.Remove(ctx, "set", "none") },
		"read":       func(ctx context.Context) error { return failure(s.Read(ctx, "log", store.Head{})) },
		"get":        func(ctx context.Context) error { return failure(s.Get(ctx, "value", "none")) },
		"range":      func(ctx context.Context) error { return failure(s.Range(ctx, "set", 0, 1)) },
		"scores":     func(ctx context.Context) error { return failure(s.Scores(ctx, "set", "a")) },
		"count":      func(ctx context.Context) error { return failure(s.Count(ctx, "set", 1)) },
	}
}

// wantNoAnswers makes every call at once, and gives each a second.
func wantNoAnswers(t *testing.T, s store.Store) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	var calling sync.WaitGroup
	for name, call := range everyCall(s) {
		calling.Go(func() {
			if call(ctx) == nil {
				t.Errorf("%s was answered", name)
			}
		})
	}
	calling.Wait()
}

func wantAnswers(t *testing.T, s store.Store) {
	for name, call := range everyCall(s) {
		if err := call(t.Context()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Servers differ in what WAIT covers after a command that wrote nothing.
func TestNothingIsAnsweredUntilEveryReplicaHasIt(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"redis-server", "valkey-server"} {
		t.Run(program, func(t *testing.T) {
			if t.Parallel(); program == "valkey-server" {
				testkit.OnlyInAll(t, "Valkey")
			}
			master := testkit.Setup{Program: program}.StartRedis(t)
			one, two := storetest.Redis(t, master.URL()), storetest.Redis(t, master.URL())
			master.StartReplica() // after the stores have opened
			slow := master.StartReplica()
			for _, s := range []store.Store{one, two} {
				_, err := s.Get(t.Context(), "value")
				testkit.Must(t, err)
			}
			notices := watch(t, two)
			resume := stall(slow)
			wantNoAnswers(t, one)
			for len(notices) > 0 {
				testkit.Want(t, "the entry that another node heard of", (<-notices).Entry.Head.Len, 0)
			}
			wantNoAnswers(t, two) // which finds all of it done
			resume()
			wantAnswers(t, one)
			awaitEntry(t, notices, store.Head{}.After([]byte("a")))
		})
	}
}

func TestDeadReplicaCostsSecondsAndIsAwaitedOnceItIsBack(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(master, r *testkit.Redis) (restart func()){
		"killed": func(master, r *testkit.Redis) func() {
			r.Stop(os.Kill)
			return func() { r.Start(); master.AwaitReplica(r) }
		},
		"stalled": func(_, r *testkit.Redis) func() { return stall(r) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			master := testkit.StartRedis(t)
			replica := master.StartReplica()
			s := storetest.Redis(t, master.URL())
			restart, stopped := stop(master, replica), time.Now()
			testkit.Must(t, s.Add(t.Context(), "set", store.Member{Name: "a"}))
			testkit.Want(t, "the write waited for the replica", master.Calls("wait") > 3, true)
			t.Logf("the first write took %v", time.Since(stopped).Round(time.Millisecond))
			waits := master.Calls("wait")
			wantAnswers(t, s)
			testkit.Want(t, "WAITs without a replica", master.Calls("wait"), waits)

			restart()
			testkit.Eventually(t, "the replica is awaited", func() bool { wantAnswers(t, s); return master.Calls("wait") > waits })
			stall(replica)
			wantNoAnswers(t, s)
		})
	}
}

func TestPlannedFailoverLosesNoAnsweredAppend(t *testing.T) {
	t.Parallel()
	redis := testkit.Setup{}.StartSentinel(t)
	s := storetest.Redis(t, redis.URL())
	ctx, stop := context.WithCancel(t.Context())
	var appending sync.WaitGroup
	heads := make([]store.Head, 10)
	for i := range heads {
		appending.Go(func() {
			for ctx.Err() == nil {
				if err := s.Append(ctx, fmt.Sprint(i), heads[i], []byte("a")); errors.Is(err, store.ErrConflict) {
					return
				} else if err == nil {
					heads[i] = heads[i].After([]byte("a"))
				}
			}
		})
	}
	redis.Promote()
	testkit.Eventually(t, "the new master is written to", func() bool { return redis.Master.Calls("evalsha") > 0 })
	stop()
	appending.Wait()
	for i, head := range heads {
		if _, err := s.Read(t.Context(), fmt.Sprint(i), head); err != nil {
			t.Errorf("after %d answered appends: %v", head.Len, err)
		}
	}
}

func TestNodeThatStartsDuringAPlannedFailoverWaitsForItsEnd(t *testing.T) {
	t.Parallel()
	redis := testkit.Setup{}.StartSentinel(t)
	former := redis.Master
	redis.Replica.Do("REPLICAOF", "NO", "ONE") // a Sentinel's first step
	former.Await("connected_slaves:0", "INFO", "replication")
	var starting sync.WaitGroup
	starting.Go(func() { appendOne(t, storetest.Redis(t, redis.URL()), store.Head{}) })
	testkit.Eventually(t, "the node has come", func() bool { return former.Calls("get") > 0 })
	redis.Watcher.Do("SENTINEL", "REMOVE", "canfield") // so that it announces no switch
	redis.Watcher.Do("SENTINEL", "MONITOR", "canfield", "127.0.0.1", strings.TrimPrefix(redis.Replica.Addr, "127.0.0.1:"), 1)
	starting.Wait()
	testkit.Want(t, "entries on the new master", redis.Replica.Do("LLEN", logKey), any(int64(1)))
}

func TestWaitingLeavesNoTraceAndAFullRedisStillReadsAndPacks(t *testing.T) {
	t.Parallel()
	master := testkit.StartRedis(t)
	replica := master.StartReplica()
	s := storetest.Redis(t, master.URL())
	wantAnswers(t, s)
	master.Do("CONFIG", "SET", "maxmemory", 1)
	testkit.WantError(t, s.Add(t.Context(), "set", store.Member{Name: "b"}), "OOM")
	testkit.Must(t, s.PackLog(t.Context(), "log"))
	fileSize := func() string {
		_, size, _ := strings.Cut(fmt.Sprint(master.Do("INFO", "persistence")), "aof_current_size:")
		return strings.Fields(size)[0]
	}
	before := fileSize()
	for _, name := range []string{"read", "get", "range", "delete", "remove"} {
		testkit.Must(t, everyCall(s)[name](t.Context()))
	}
	testkit.Want(t, "the append-only file's size", fileSize(), before)
	for _, server := range []*testkit.Redis{master, replica} {
		testkit.Want(t, "only the five keys, for ever", strings.Contains(fmt.Sprint(server.Do("INFO", "keyspace")), "keys=5,expires=0"), true)
	}
}

// BenchmarkReplicas has one caller, so it gives the time to an answer.
func BenchmarkReplicas(b *testing.B) {
	for replicas := range 3 {
		master := testkit.StartRedis(b)
		for range replicas {
			master.StartReplica()
		}
		s, head := storetest.Redis(b, master.URL()), store.Head{}
		b.Run(fmt.Sprint("append/", replicas), func(b *testing.B) {
			for b.Loop() {
				testkit.Must(b, s.Append(b.Context(), "log", head, []byte("1798200090000 1 wf")))
				head = head.After([]byte("1798200090000 1 wf"))
			}
		})
		b.Run(fmt.Sprint("read/", replicas), func(b *testing.B) {
			for b.Loop() {
				_, err := s.Read(b.Context(), "log", head)
				testkit.Must(b, err)
			}
		})
	}
}
