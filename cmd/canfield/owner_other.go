//go:build !unix

package main

import (
	"io/fs"
	"os"
)

// Here a new file takes its rights from its directory.
func takeOwner(*os.File, fs.FileInfo) {}
