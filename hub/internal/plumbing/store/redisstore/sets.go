package redisstore

import (
	"context"
	"errors"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

func (s *redisStore) Add(ctx context.Context, set string, member store.Member) error {
	return s.client.ZAdd(ctx, setKey(set), redis.Z{Score: float64(member.Score), Member: member.Name}).Err()
}

func (s *redisStore) Remove(ctx context.Context, set string, names ...string) error {
	if len(names) == 0 {
		return nil
	}
	return s.client.ZRem(ctx, setKey(set), names).Err()
}

func (s *redisStore) Range(ctx context.Context, set string, skip, limit int) ([]store.Member, error) {
	if limit == 0 {
		return nil, nil
	}
	found, err := s.client.ZRangeWithScores(ctx, setKey(set), int64(skip), int64(skip+limit-1)).Result()
	var members []store.Member
	for _, z := range found {
		name, _ := z.Member.(string)
		members = append(members, store.Member{Name: name, Score: int64(z.Score)})
	}
	return members, err
}

func (s *redisStore) Score(ctx context.Context, set, name string) (int64, bool, error) {
	score, err := s.client.ZScore(ctx, setKey(set), name).Result()
	if errors.Is(err, redis.Nil) {
		return 0, false, nil
	}
	return int64(score), err == nil, err
}

func (s *redisStore) Count(ctx context.Context, set string, below int64) (int, error) {
	count, err := s.client.ZCount(ctx, setKey(set), "-inf", "("+strconv.FormatInt(below, 10)).Result()
	return int(count), err
}
