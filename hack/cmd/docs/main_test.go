package main

import (
	"path/filepath"
	"testing"
)

func TestPagesAreCurrent(t *testing.T) {
	for page := range pages {
		current, fresh, err := render(filepath.Join("..", "..", "..", "docs", page))
		if err != nil {
			t.Fatal(err)
		}
		if current != fresh {
			t.Errorf("docs/%s is out of date; run `go run ./cmd/docs` in hack/", page)
		}
	}
}
