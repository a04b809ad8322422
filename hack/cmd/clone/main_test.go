package main

import (
	"bytes"
	"os"
	"testing"
)

func TestOutputIsCurrent(t *testing.T) {
	for _, o := range outputs {
		want, err := o.generate()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile("../../" + o.path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale; run `go generate ./internal/clone`", o.path)
		}
	}
}
