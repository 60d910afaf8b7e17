package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// process is a server that the benchmark has started. Its CPU time and memory
// are read from /proc, so the benchmark needs Linux.
type process struct {
	addr string
	cmd  *exec.Cmd
}

// startProcess runs the command that command gives for a free loopback
// address, and waits until it listens there.
func startProcess(ctx context.Context, dir string, command func(addr string) []string) (*process, error) {
	addr, err := freeAddr()
	if err != nil {
		return nil, err
	}
	output, err := os.CreateTemp(dir, "output")
	if err != nil {
		return nil, err
	}
	defer output.Close()
	args := command(addr)
	p := &process{addr: addr, cmd: exec.Command(args[0], args[1:]...)}
	p.cmd.Stdout, p.cmd.Stderr = output, output
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	if err := await(ctx, args[0]+" listens", p.listens); err != nil {
		p.stop()
		printed, _ := os.ReadFile(output.Name())
		return nil, fmt.Errorf("%w\n%s", err, printed)
	}
	return p, nil
}

func freeAddr() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return listener.Addr().String(), nil
}

func (p *process) listens() bool {
	conn, err := net.Dial("tcp", p.addr)
	return err == nil && conn.Close() == nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait() // which reports the kill
}

// cpu is the time that the process's threads have run, in user and kernel mode.
func (p *process) cpu() (time.Duration, error) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid))
	var total time.Duration
	for _, path := range threads {
		var ran time.Duration
		if err := scanFile(path, &ran); err != nil {
			return 0, err
		}
		total += ran
	}
	if total == 0 {
		return 0, fmt.Errorf("/proc shows no CPU time for %s", p.cmd.Path)
	}
	return total, nil
}

// memory is the process's resident set in bytes.
func (p *process) memory() (int, error) {
	var mapped, resident int
	err := scanFile(fmt.Sprintf("/proc/%d/statm", p.cmd.Process.Pid), &mapped, &resident)
	return resident * os.Getpagesize(), err
}

func scanFile(path string, into ...any) error {
	text, err := os.ReadFile(path)
	if err == nil {
		_, err = fmt.Sscan(string(text), into...)
	}
	return err
}
