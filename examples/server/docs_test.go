package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// blocks returns the code blocks of one language on the page for API server authors.
func blocks(t *testing.T, language string) (all []string) {
	page := string(must(os.ReadFile("../../docs/api-servers.md")))
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		all = append(all, match[1])
	}
	if all == nil {
		t.Fatalf("the page has no %s block", language)
	}
	return all
}

// TestKubectl runs the page's kubectl commands, and wants the output shown there.
func TestKubectl(t *testing.T) {
	if _, err := exec.LookPath("kubectl"); err != nil {
		t.Skip("kubectl is not installed")
	}
	t.Parallel()
	s, cache := start(t, t.TempDir()), t.TempDir()
	for _, want := range blocks(t, "console") {
		var got strings.Builder
		for line := range strings.Lines(want) {
			command, ok := strings.CutPrefix(line, "$ kubectl ")
			if !ok {
				continue
			}
			args := []string{"--kubeconfig", s.kubeconfig, "--cache-dir", cache}
			for _, arg := range strings.Fields(command) {
				args = append(args, strings.Trim(arg, "'"))
			}
			kubectl := exec.CommandContext(t.Context(), "kubectl", args...)
			kubectl.Dir, kubectl.Env = "..", append(os.Environ(), "KUBECONFIG="+s.kubeconfig)
			output, _ := kubectl.CombinedOutput() // a failure shows in the output
			got.WriteString(line + strings.TrimRight(string(output), "\n") + "\n")
		}
		if diff := cmp.Diff(want, got.String()); diff != "" {
			t.Errorf("-page +kubectl:\n%s", diff)
		}
	}
}
