package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// docs runs in a process of its own, since it must be compiled with the tables
// that this one has just written.
func (g *generator) docs(ctx context.Context) error {
	fmt.Println("writing the tables in", filepath.Join(g.root, "docs"))
	cmd := exec.CommandContext(ctx, "go", "run", "./cmd/docs")
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Join(g.root, "hack"), os.Stdout, os.Stderr
	return cmd.Run()
}
