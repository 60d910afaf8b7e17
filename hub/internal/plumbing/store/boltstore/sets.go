package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

const (
	scoreSize = 8
	signBit   = 1 << 63 // flipped, so that bytes sort as scores do
)

func encodeScore(score int64) []byte {
	return binary.BigEndian.AppendUint64(nil, uint64(score)^signBit)
}

func decodeScore(encoded []byte) int64 { return int64(binary.BigEndian.Uint64(encoded) ^ signBit) }

func scoreKey(set, name string) []byte { return append(prefix(set), name...) }

func orderKey(set string, score []byte, name string) []byte {
	return slices.Concat(prefix(set), score, []byte(name))
}

func (*boltStore) Parts() int { return 0 }

func (s *boltStore) Add(ctx context.Context, set string, member store.Member) error {
	score := encodeScore(member.Score)
	return s.write(ctx, func(tx *change) error {
		if !bytes.Equal(tx.Bucket(scoreBucket).Get(scoreKey(set, member.Name)), score) {
			tx.removeMember(set, member.Name)
			tx.put(scoreBucket, scoreKey(set, member.Name), score)
			tx.put(orderBucket, orderKey(set, score, member.Name), nil)
		}
		return nil
	})
}

func (s *boltStore) Remove(ctx context.Context, set string, names ...string) error {
	if len(names) == 0 {
		return nil
	}
	return s.write(ctx, func(tx *change) error {
		for _, name := range names {
			tx.removeMember(set, name)
		}
		return nil
	})
}

func (c *change) removeMember(set, name string) {
	if score := c.Bucket(scoreBucket).Get(scoreKey(set, name)); score != nil {
		c.remove(orderBucket, orderKey(set, score, name))
		c.remove(scoreBucket, scoreKey(set, name))
	}
}

func (s *boltStore) Range(_ context.Context, set string, skip, limit int) (members []store.Member, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		for key := range within(tx.Bucket(orderBucket), set, prefix(set)) {
			if len(members) == limit {
				break
			}
			skip--
			if rest := key[len(set)+1:]; skip < 0 {
				members = append(members, store.Member{Name: string(rest[scoreSize:]), Score: decodeScore(rest)})
			}
		}
		return nil
	})
	return members, err
}

func (s *boltStore) Scores(_ context.Context, set string, names ...string) (members []store.Member, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		for _, name := range names {
			if encoded := tx.Bucket(scoreBucket).Get(scoreKey(set, name)); encoded != nil {
				members = append(members, store.Member{Name: name, Score: decodeScore(encoded)})
			}
		}
		return nil
	})
	return members, err
}

func (s *boltStore) Count(_ context.Context, set string, below int64) (count int, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		for key := range within(tx.Bucket(orderBucket), set, prefix(set)) {
			if decodeScore(key[len(set)+1:]) >= below {
				break
			}
			count++
		}
		return nil
	})
	return count, err
}
