// Command ask answers review requests with a real kube-apiserver.
//
// It reads JSON Lines on standard input, and prints each line back with the
// server's answer under "want". Keep lines with the same release, featureGates
// and runtimeConfig together: each change of these starts another server.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

func main() {
	// With SIGPIPE caught, a closed output is an error, and the server is stopped.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	context.AfterFunc(ctx, stop)
	if err := run(ctx, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "ask:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, in io.Reader, out io.Writer) (err error) {
	var session apiserver.Session
	defer func() { err = errors.Join(err, session.Close()) }()

	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 64<<20)
	for n := 1; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var request apiserver.Request
		line := apiserver.Object{}
		if err := errors.Join(apiserver.Unmarshal(lines.Bytes(), &request), apiserver.Unmarshal(lines.Bytes(), &line)); err != nil {
			return fmt.Errorf("line %d: %w", n, err)
		}
		if request.Object == nil && request.OldObject == nil {
			return fmt.Errorf("line %d: the request has no object", n)
		}
		if line["want"], err = session.Ask(ctx, request); err != nil {
			return fmt.Errorf("line %d: %w", n, err)
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return lines.Err()
}
