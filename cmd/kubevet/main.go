// Kubevet gives the answer that kube-apiserver would give, without a cluster.
package main

import (
	"os"

	"github.com/kubevet/kubevet/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
