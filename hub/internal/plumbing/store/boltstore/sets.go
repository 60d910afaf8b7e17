package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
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
	return s.writes.Do(ctx, func(tx *change) error {
		if bytes.Equal(tx.Bucket(scoreBucket).Get(scoreKey(set, member.Name)), score) {
			return errUnchanged
		}
		return errors.Join(
			removeMember(tx, set, member.Name),
			tx.put(scoreBucket, scoreKey(set, member.Name), score),
			tx.put(orderBucket, orderKey(set, score, member.Name), nil),
		)
	})
}

func (s *boltStore) Remove(ctx context.Context, set string, names ...string) error {
	if len(names) == 0 {
		return nil
	}
	return s.writes.Do(ctx, func(tx *change) (err error) {
		if !slices.ContainsFunc(names, func(name string) bool { return tx.Bucket(scoreBucket).Get(scoreKey(set, name)) != nil }) {
			return errUnchanged
		}
		for _, name := range names {
			err = errors.Join(err, removeMember(tx, set, name))
		}
		return err
	})
}

func removeMember(tx *change, set, name string) error {
	score := tx.Bucket(scoreBucket).Get(scoreKey(set, name))
	if score == nil {
		return nil
	}
	return errors.Join(
		tx.remove(orderBucket, orderKey(set, score, name)),
		tx.remove(scoreBucket, scoreKey(set, name)),
	)
}

// eachMember visits a set in order, each member as its score and name, until visit
// returns false.
func (s *boltStore) eachMember(set string, visit func(scoreAndName []byte) bool) error {
	return s.view(func(tx *bolt.Tx) error {
		cursor, within := tx.Bucket(orderBucket).Cursor(), prefix(set)
		key, _ := cursor.Seek(within)
		for bytes.HasPrefix(key, within) && visit(key[len(within):]) {
			key, _ = cursor.Next()
		}
		return nil
	})
}

func (s *boltStore) Range(_ context.Context, set string, skip, limit int) (members []store.Member, err error) {
	err = s.eachMember(set, func(key []byte) bool {
		if len(members) == limit {
			return false
		}
		skip--
		if skip < 0 {
			members = append(members, store.Member{Name: string(key[scoreSize:]), Score: decodeScore(key)})
		}
		return true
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
	err = s.eachMember(set, func(key []byte) bool {
		if decodeScore(key) >= below {
			return false
		}
		count++
		return true
	})
	return count, err
}
