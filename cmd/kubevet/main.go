// Kubevet gives the answer that kube-apiserver would give, without a cluster.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/kubevet/kubevet/internal/cli"
)

func main() {
	// Little stays alive while objects stream through, so the collector would run
	// all the time. Memory that is never touched costs nothing and spaces the runs
	// out, where a higher GOGC would also multiply the heap of a large document.
	ballast := make([]byte, 12<<20)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(750 << 20)
	}
	status := cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
