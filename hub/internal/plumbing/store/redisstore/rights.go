package redisstore

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

var errRights = errors.New("the Redis user lacks rights")

// CheckRights names all that a server needs and a store's Redis denies it. It leaves
// other failures to the calls that meet them. Another store denies nothing.
func CheckRights(ctx context.Context, s store.Store) error {
	onRedis, ok := s.(*redisStore)
	if !ok {
		return nil
	}
	return checkRights(ctx, onRedis.client)
}

// checkRights asks every master, since each has its own users.
func checkRights(ctx context.Context, client redis.UniversalClient) error {
	d, err := dialectOf(ctx, client)
	if err != nil {
		return err
	}
	masters, err := mastersOf(ctx, client)
	for _, master := range masters {
		missing := missingRights(unconfirmed(ctx), master, d, isCluster(client))
		if len(missing) > 0 {
			return fmt.Errorf("%w on %s: add %s with ACL SETUSER", errRights, addrOf(ctx, master), strings.Join(missing, " "))
		}
	}
	return err
}

// missingRights needs no key of the master's own: rights are checked before a key is redirected.
func missingRights(ctx context.Context, master *redis.Client, d *dialect, inCluster bool) (missing []string) {
	key := logKey("rights")
	note := func(command any, err error) {
		if right := missingRight(command, err); right != "" && !slices.Contains(missing, right) {
			missing = append(missing, right)
		}
	}
	for _, command := range trials(key, d, inCluster) {
		note(command[0], master.Do(ctx, command...).Err())
	}
	pubsub := master.Subscribe(ctx)
	defer pubsub.Close()
	answer := func(err error) error {
		if err == nil {
			_, err = pubsub.Receive(ctx)
		}
		return err
	}
	note(d.subscribe, answer(d.join(pubsub, ctx, key+"heard")))
	note(d.unsubscribe, answer(d.leave(pubsub, ctx, key+"heard")))
	return missing
}

// trials has each command of the store and its scripts. Together they leave nothing stored.
func trials(key string, d *dialect, inCluster bool) [][]any {
	all := [][]any{
		{"get", key}, {"set", key, "", "nx", "xx"}, {"time"},
		{"lindex", key, 0}, {"lrange", key, 0, 0}, {"ltrim", key, 0, -1},
		{"zadd", key, "xx", 0, ""}, {"zrem", key, ""}, {"zrange", key, 0, 0}, {"zmscore", key, ""}, {"zcount", key, 0, 0}, {"scan", 0, "match", key},
		{"eval", "return 1", 1, key}, {"evalsha", appendScript.Hash(), "no number"}, {d.publish, key, ""}, {"pubsub", d.count, key},
		{"info", "replication"}, {"wait", 0, 1}, {"pexpire", key, 0}, {"persist", key},
		{"rpush", key, ""}, {"unlink", key}, {"del", key},
	}
	if inCluster {
		return append([][]any{{"asking"}, {"cluster", "nodes"}, {"cluster", "slots"}, {"command"}}, all...)
	}
	return all
}

var deniedCommand = regexp.MustCompile(`to run the '(.+?)'`)

// missingRight is the ACL rule that would cure a command's failure, or "".
func missingRight(command any, err error) string {
	switch text := fmt.Sprint(err); {
	case isUnknownCommand(err):
		return fmt.Sprintf("+%v (which this Redis does not have: it needs 6.2)", command)
	case !redis.IsPermissionError(err):
		return ""
	case deniedCommand.MatchString(text): // which may be one that opens a connection, such as SELECT
		return "+" + deniedCommand.FindStringSubmatch(text)[1]
	case strings.Contains(text, "channel"):
		return "&canfield:*"
	}
	return "~canfield:*"
}

func isUnknownCommand(err error) bool { return redis.HasErrorPrefix(err, "unknown command") }
