package fuzz

import (
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// Fuzz is an entry point for go-fuzz. It is [FuzzScheme] for the built-in kinds.
func Fuzz(data []byte) int { return FuzzScheme(builtinScheme(), data) }

var builtinScheme = sync.OnceValue(func() *runtime.Scheme { return types.NewScheme(defaults.Env{}) })

// FuzzScheme is [CheckScheme] with [FromBytes], as go-fuzz wants it: it panics on
// a failure, and otherwise returns 1, or 0 if data is too short to steer anything.
func FuzzScheme(scheme *runtime.Scheme, data []byte, opts ...Option) int {
	CheckScheme(panicking{}, scheme, append(opts[:len(opts):len(opts)], FromBytes(data))...)
	if len(data) < 8 {
		return 0
	}
	return 1
}

type panicking struct{}

func (panicking) Helper()                           {}
func (panicking) Logf(string, ...any)               {}
func (panicking) Errorf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
