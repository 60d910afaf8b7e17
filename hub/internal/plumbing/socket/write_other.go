//go:build !unix

package socket

// writeWithoutBlocking has no way to, here: every write takes a goroutine.
func writeWithoutBlocking(uintptr, []byte) int { return 0 }
