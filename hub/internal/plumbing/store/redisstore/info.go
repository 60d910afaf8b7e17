package redisstore

import (
	"strconv"
	"strings"
)

// info is a server's answer to INFO.
type info string

// text is "" for a field that is not there.
func (i info) text(field string) string {
	_, rest, _ := strings.Cut(string(i), "\n"+field+":")
	value, _, _ := strings.Cut(rest, "\r")
	return value
}

func (i info) number(field string) int64 {
	number, _ := strconv.ParseInt(i.text(field), 10, 64)
	return number
}

// replica is as its master sees it. offset is how much it has acknowledged.
type replica struct {
	addr   string
	offset int64
}

// replicas leaves out those that are still being sent their first copy.
func (i info) replicas() (online []replica) {
	for n := range i.number("connected_slaves") {
		addr, rest, is := strings.Cut(i.text("slave"+strconv.FormatInt(n, 10)), ",state=online,offset=")
		if is {
			digits, _, _ := strings.Cut(rest, ",")
			offset, _ := strconv.ParseInt(digits, 10, 64)
			online = append(online, replica{addr, offset})
		}
	}
	return online
}
