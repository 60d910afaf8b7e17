package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/prometheus/procfs"
)

// process is a server that runs until its trial ends. What it uses is read
// from /proc, so the benchmark needs Linux.
type process struct {
	procfs.Proc
	addr string
	cmd  *exec.Cmd
}

// startProcess runs a command, and waits until it listens at an address.
func (s *site) startProcess(addr string, command ...string) *process {
	p := &process{addr: addr, cmd: exec.CommandContext(s.ctx, command[0], command[1:]...)}
	output, err := os.Create(filepath.Join(s.dir, addr))
	if !s.ok(err) {
		return p
	}
	defer output.Close()
	p.cmd.Stdout, p.cmd.Stderr = output, output
	if !s.ok(p.cmd.Start()) {
		return p
	}
	p.Proc, err = procfs.NewProc(p.cmd.Process.Pid)
	s.ok(err)
	s.await(command[0]+" listens", func() bool {
		if s.stat(p).State == "Z" {
			printed, _ := os.ReadFile(output.Name())
			s.fail(fmt.Errorf("%s has ended:\n%s", command[0], printed))
		}
		conn, err := net.Dial("tcp", addr)
		return err == nil && conn.Close() == nil
	})
	return p
}

func (s *site) freePort() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.fail(err)
		return ""
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func (s *site) stat(p *process) procfs.ProcStat {
	stat, err := p.Stat()
	s.ok(err)
	return stat
}

// cpu is the time that some processes have run, in user and kernel mode.
func (s *site) cpu(processes []*process) (total time.Duration) {
	for _, p := range processes {
		total += time.Duration(s.stat(p).CPUTime() * float64(time.Second))
	}
	return total
}
