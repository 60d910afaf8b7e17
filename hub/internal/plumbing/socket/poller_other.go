//go:build !linux

package socket

func startPoller() poller { return noPoller{} }
