// Kubevet gives the answer that kube-apiserver would give, without a cluster.
package main

import (
	"os"
	"runtime/debug"

	"github.com/kubevet/kubevet/internal/cli"
)

func main() {
	// Little stays alive while objects stream through, so by default the
	// collector would run all the time. The limit reins it in on large documents.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit(600 << 20)
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
