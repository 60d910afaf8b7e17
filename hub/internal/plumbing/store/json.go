package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// GetJSON decodes the value of each key, and gives nil where there is none.
func GetJSON[T any](ctx context.Context, s Store, keys ...string) ([]*T, error) {
	values, err := s.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	decoded := make([]*T, len(values))
	for i, value := range values {
		if decoded[i], err = decode[T](keys[i], value); err != nil {
			return nil, err
		}
	}
	return decoded, nil
}

// GetOne is GetJSON for one key.
func GetOne[T any](ctx context.Context, s Store, key string) (*T, error) {
	values, err := s.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	return decode[T](key, values[0])
}

// GetByID is GetJSON for the key of each id.
func GetByID[T any](ctx context.Context, s Store, key func(id string) string, ids ...string) (map[string]*T, error) {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = key(id)
	}
	found, err := GetJSON[T](ctx, s, keys...)
	byID := make(map[string]*T, len(found))
	for i, value := range found {
		byID[ids[i]] = value
	}
	return byID, err
}

// UpdateJSON replaces a key's value with what change makes of it, and returns
// that. Nil stands for no value. change runs again if another writer came first.
func UpdateJSON[T any](ctx context.Context, s Store, key string, change func(*T) (*T, error)) (*T, error) {
	for {
		values, err := s.Get(ctx, key)
		if err != nil {
			return nil, err
		}
		current, err := decode[T](key, values[0])
		if err != nil {
			return nil, err
		}
		next, err := change(current)
		if err != nil {
			return nil, err
		}
		var encoded []byte
		if next != nil {
			if encoded, err = json.Marshal(next); err != nil {
				return nil, err
			}
		}
		if bytes.Equal(encoded, values[0]) {
			return next, nil
		}
		if err := s.Swap(ctx, key, values[0], encoded); !errors.Is(err, ErrConflict) {
			return next, err
		}
	}
}

func decode[T any](key string, value []byte) (*T, error) {
	if value == nil {
		return nil, nil
	}
	decoded := new(T)
	if err := json.Unmarshal(value, decoded); err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrDamaged, key, err)
	}
	return decoded, nil
}
