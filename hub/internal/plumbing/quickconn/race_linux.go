//go:build race

package quickconn

func init() { raceDetector = true }
