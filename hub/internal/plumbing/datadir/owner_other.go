//go:build !unix

package datadir

import "os"

// Here a new file takes its rights from its directory.
func handOver(*os.File, os.FileMode) {}

func handOverDirectory(string) {}

// HandOverSocket is for a socket that has just been made.
func HandOverSocket(string) {}
