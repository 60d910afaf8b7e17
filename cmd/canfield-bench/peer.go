package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/centrifugal/centrifuge"
)

// peerCommand makes this program the centrifuge server, in a process of its own.
const peerCommand = "peer"

const (
	historySize = 100
	historyStay = 15 * time.Minute
)

// servePeer relays each move to its room's channel as one board, through Redis
// with history and recovery on. It checks nothing and knows no players.
func servePeer(args []string) error {
	flags := flag.NewFlagSet(peerCommand, flag.ExitOnError)
	addr := flags.String("addr", "", "listen on `HOST:PORT`")
	redisURL := flags.String("redis", "", "the broker's `URL`")
	_ = flags.Parse(args) // exits on an error

	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		return err
	}
	shard, err := centrifuge.NewRedisShard(node, centrifuge.RedisShardConfig{Address: *redisURL})
	if err != nil {
		return err
	}
	broker, err := centrifuge.NewRedisBroker(node, centrifuge.RedisBrokerConfig{Shards: []*centrifuge.RedisShard{shard}})
	if err != nil {
		return err
	}
	node.SetBroker(broker)
	if err := relayMoves(node); err != nil {
		return err
	}
	sockets := centrifuge.NewWebsocketHandler(node, centrifuge.WebsocketConfig{ReadBufferSize: 512, UseWriteBufferPool: true})
	return http.ListenAndServe(*addr, sockets)
}

func relayMoves(node *centrifuge.Node) error {
	start := deal()
	board, err := json.Marshal(start.Board())
	if err != nil {
		return err
	}
	// With the move's own fields, this is a spectator's board at its shortest.
	rest := fmt.Appendf(nil, `,"type":"board","best":1,"score":5,"auto":[],"board":%s}`, board)

	node.OnConnecting(func(_ context.Context, e centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
		return centrifuge.ConnectReply{
			Credentials:   &centrifuge.Credentials{},
			Subscriptions: map[string]centrifuge.SubscribeOptions{e.Token: {EnableRecovery: true}},
		}, nil
	})
	node.OnConnect(func(client *centrifuge.Client) {
		channel := client.Channels()[0]
		client.OnMessage(func(e centrifuge.MessageEvent) {
			message := slices.Concat(e.Data[:len(e.Data)-len("}")], rest)
			if _, err := node.Publish(channel, message, centrifuge.WithHistory(historySize, historyStay)); err != nil {
				client.Disconnect(centrifuge.DisconnectServerError)
			}
		})
	})
	return node.Run()
}
