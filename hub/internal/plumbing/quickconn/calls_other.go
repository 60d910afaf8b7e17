//go:build !unix

package quickconn

const supported = false

func read(uintptr, []byte) (n int, done bool) { return 0, true }
func write(uintptr, []byte) int               { return 0 }
