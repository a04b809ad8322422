// Meter runs a command, and prints its exit status, its wall and CPU time in
// nanoseconds, and its peak memory in bytes.
//
// It is a small program of its own because Linux counts the memory of a parent
// into the peak of its child.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: meter COMMAND [ARGUMENT...]")
	}
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stderr = os.Stderr
	start := time.Now()
	err := cmd.Run()
	wall, state := time.Since(start), cmd.ProcessState
	if state == nil {
		log.Fatal(err)
	}
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	fmt.Println(state.ExitCode(), wall.Nanoseconds(), (state.UserTime() + state.SystemTime()).Nanoseconds(), peak)
}
