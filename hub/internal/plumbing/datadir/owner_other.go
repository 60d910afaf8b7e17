//go:build !unix

package datadir

import "os"

// HandOver does nothing here: a new file takes its rights from its directory.
func HandOver(*os.File, os.FileMode) {}

func handOverDirectory(string) {}

// HandOverSocket is for a socket that has just been made.
func HandOverSocket(string) {}
