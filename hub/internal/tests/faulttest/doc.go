// Package faulttest breaks nodes and stores while races run, and checks that
// nothing was lost. docs/faults.md lists its tests.
package faulttest
