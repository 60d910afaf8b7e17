package redisstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const scanBatch, scanTries = 1000, 3

var errKeysMoved = errors.New("cannot list every key while Redis is resharding or failing over: try again when that has finished")

// Scan begins again if it is disturbed. SCAN misses keys that move between masters meanwhile, and
// its cursor means nothing to a server that has taken another's place.
func (s *redisStore) Scan(ctx context.Context, kind store.Kind, prefix string, visit func([]string) error) error {
	for try := 1; ; try++ {
		err := s.scanUndisturbed(ctx, keyStart(kind), prefix, visit)
		if !errors.Is(err, errKeysMoved) || try == scanTries || !pause(ctx, followEvery) {
			return err
		}
	}
}

func (s *redisStore) scanUndisturbed(ctx context.Context, start, prefix string, visit func([]string) error) error {
	masters, err := mastersOf(ctx, s.client)
	if err != nil {
		return err
	}
	before, err := s.layoutMarks(ctx, masters)
	if err != nil {
		return err
	}
	for _, master := range masters {
		for cursor, more := uint64(0), true; more; more = cursor != 0 {
			var names []string
			names, cursor, err = master.Scan(ctx, cursor, start+prefix+"*", scanBatch).Result()
			if err != nil {
				return err
			}
			for i, key := range names {
				names[i] = key[len(start) : len(key)-1]
			}
			slices.Sort(names)
			if err := visit(slices.Compact(names)); err != nil {
				return err
			}
		}
	}
	after, err := s.layoutMarks(ctx, masters)
	if err == nil && !slices.Equal(before, after) {
		return errKeysMoved
	}
	return err
}

// layoutMarks gives marks that change whenever a key leaves one of some masters, or another server
// takes its place. It fails unless they hold every key between them.
func (s *redisStore) layoutMarks(ctx context.Context, masters []*redis.Client) (marks []string, err error) {
	var shares []share
	for _, master := range masters {
		text, err := master.Info(ctx, "all").Result()
		if err != nil {
			return nil, err
		}
		state := info(text)
		marks = append(marks, state.text("run_id"), state.text("master_replid"), state.text("cmdstat_migrate"))
		if isCluster(s.client) {
			nodes, err := master.ClusterNodes(ctx).Result()
			if err != nil {
				return nil, err
			}
			own := ownShare(nodes)
			marks, shares = append(marks, fmt.Sprint(own)), append(shares, own)
		}
	}
	if isCluster(s.client) && !areAll(shares) {
		return nil, errKeysMoved
	}
	return marks, nil
}

// share is what a Cluster's master says of itself.
type share struct {
	id, epoch string
	slots     int
	// leavingFor has the ids of those to which it is handing a slot over.
	leavingFor []string
}

// ownShare reads an answer to CLUSTER NODES.
func ownShare(nodes string) (own share) {
	const flagsAt, epochAt, slotsAt = 2, 6, 8
	for line := range strings.Lines(nodes) {
		fields := strings.Fields(line)
		if len(fields) < slotsAt || !strings.Contains(fields[flagsAt], "myself") {
			continue
		}
		own.id, own.epoch = fields[0], fields[epochAt]
		for _, slots := range fields[slotsAt:] {
			var first, last int
			if _, to, leaving := strings.Cut(slots, "->-"); leaving {
				own.leavingFor = append(own.leavingFor, strings.TrimSuffix(to, "]"))
			} else if read, _ := fmt.Sscanf(slots, "%d-%d", &first, &last); read > 0 {
				own.slots += max(last-first, 0) + 1
			}
		}
	}
	return own
}

// areAll reports whether no other master can have a key. One that is being handed its first slot is in no layout yet.
func areAll(shares []share) bool {
	slots := 0
	for _, each := range shares {
		slots += each.slots
		for _, to := range each.leavingFor {
			if !slices.ContainsFunc(shares, func(other share) bool { return other.id == to }) {
				return false
			}
		}
	}
	return slots == clusterSlots
}
