// Package load reads the objects in a set of files on several workers, and
// hands them over in file order.
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/kubevet/kubevet/internal/cli/input"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// Options adjust the reading.
type Options struct {
	// Workers is how many documents are worked on at once. Zero means one for each CPU.
	Workers int
	// SkipNonManifests treats named files like those found in a folder.
	SkipNonManifests bool
	// Only, if set, chooses by its text each document to parse.
	Only func(text string) bool
}

// lenient reports whether a file need not be a manifest.
func (o *Options) lenient(file input.File) bool { return file.Walked || o.SkipNonManifests }

const (
	// batchSize is how much text goes to a worker at once. Waking one costs
	// about as much as checking a small object.
	batchSize = 16 << 10
	// inFlight bounds the text between the reader and the caller. A larger
	// document goes through alone.
	inFlight = 4 << 20
)

// A piece is a document, or the error that stands in its place.
type piece struct {
	file   input.File
	doc    *manifest.Document
	err    error
	source *source
}

type batch[T any] struct {
	pieces  []piece
	size    int64
	entries []*Entry
	values  []T
	done    chan struct{}
}

// Each yields an entry for each object, and for each document or file that
// gives none. For an object it yields what work returned too; work runs on
// several goroutines, and may change its entry.
func Each[T any](files *input.Set, options Options, work func(*Entry) T) iter.Seq2[*Entry, T] {
	return func(yield func(*Entry, T) bool) {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		workers := options.Workers
		if workers == 0 {
			workers = runtime.GOMAXPROCS(0)
		}
		room := semaphore.NewWeighted(inFlight)
		ordered, jobs := make(chan *batch[T], 4*workers), make(chan *batch[T], 4*workers+2)
		go func() {
			defer close(ordered)
			defer close(jobs)
			for pieces, size := range batches(files, &options) {
				b := &batch[T]{pieces: pieces, size: min(size, inFlight), done: make(chan struct{})}
				if room.Acquire(ctx, b.size) != nil {
					return
				}
				jobs <- b
				select {
				case ordered <- b:
				case <-ctx.Done():
					return
				}
			}
		}()
		for range workers {
			go func() {
				for b := range jobs {
					b.run(&options, work)
				}
			}()
		}
		for b := range ordered {
			<-b.done
			for i, entry := range b.entries {
				if !yield(entry, b.values[i]) {
					return
				}
			}
			room.Release(b.size)
		}
	}
}

func batches(files *input.Set, options *Options) iter.Seq2[[]piece, int64] {
	return func(yield func([]piece, int64) bool) {
		var splitter manifest.Splitter
		var pieces []piece
		var size int64
		add := func(p piece) bool {
			if p.doc != nil {
				if options.Only != nil && !options.Only(p.doc.Text) {
					return true
				}
				size += int64(len(p.doc.Text))
			}
			// Each piece counts for something, and none waits for a slow pipe.
			if pieces, size = append(pieces, p), size+64; size < batchSize && (!p.file.Pipe || splitter.Buffered()) {
				return true
			}
			full, fullSize := pieces, size
			pieces, size = nil, 0
			return yield(full, fullSize)
		}
		patches := newPatches()
		for file := range files.Files() {
			if options.lenient(file) && !file.Pipe && patches.has(file.Name) {
				file.Open = func() (io.ReadCloser, error) { return nil, errPatch }
			}
			if !split(file, options.lenient(file), &splitter, add) {
				return
			}
		}
		yield(pieces, size)
	}
}

func split(file input.File, lenient bool, splitter *manifest.Splitter, add func(piece) bool) bool {
	r, err := file.Open()
	if err != nil {
		return add(piece{file: file, err: err})
	}
	defer func() { _ = r.Close() }() // it was only read
	splitter.Reset(r)
	if lenient && !file.Pipe && splitter.OpensWithDialect() && !mayHoldObject(file) {
		return add(piece{file: file, err: errForeign})
	}
	for source := (*source)(nil); ; {
		doc, err := splitter.Next()
		if errors.Is(err, io.EOF) {
			return true
		}
		if source = newSource(doc, source); !add(piece{file, doc, err, source}) {
			return false
		}
	}
}

func (b *batch[T]) run(options *Options, work func(*Entry) T) {
	defer close(b.done)
	for _, p := range b.pieces {
		p.entries(options, func(entry *Entry) {
			entry.Input = entry
			var value T
			if entry.Content != nil {
				value = guarded(entry, work)
				entry.Content = nil // a List must not keep all of its objects
			}
			b.entries, b.values = append(b.entries, entry), append(b.values, value)
		})
	}
}

// guarded keeps a fault on one object from ending the check of the others.
func guarded[T any](entry *Entry, work func(*Entry) T) T {
	defer func() {
		if fault := recover(); fault != nil {
			entry.Status = report.Unreadable
			entry.Note(report.Error, "kubevet.fault", "", fmt.Sprintf("kubevet failed on this object, which is a bug to report: %v", fault))
		}
	}()
	return work(entry)
}
