package fuzz

import "k8s.io/apimachinery/pkg/runtime/schema"

// An Option changes how a scheme is checked.
type Option func(*options)

type options struct {
	seed             int64
	runs             int
	fromBytes        bool
	data             []byte
	funcs            []any
	losses           []loss
	only, skip, hubs []schema.GroupVersionKind
}

// Seed sets the seed of each kind's first object, which is 1 by default. The next
// object has the next seed, so the seed of a failure brings it back at once.
func Seed(seed int64) Option { return func(o *options) { o.seed = seed } }

// Runs sets how many objects of each kind are checked, which is 20 by default.
func Runs(n int) Option { return func(o *options) { o.runs = n } }

// FromBytes checks a single object, whose kind and content follow a fuzzer's input.
func FromBytes(data []byte) Option {
	return func(o *options) { o.fromBytes, o.data, o.runs = true, data, 1 }
}

// Fill adds gofuzz functions, such as func(*Color, gofuzz.Continue), for the types
// that cannot hold just any value. They take the place of those in [Funcs].
func Fill(funcs ...any) Option { return func(o *options) { o.funcs = append(o.funcs, funcs...) } }

// Only checks these kinds and no others.
func Only(kinds ...schema.GroupVersionKind) Option {
	return func(o *options) { o.only = append(o.only, kinds...) }
}

// Skip leaves these kinds out.
func Skip(kinds ...schema.GroupVersionKind) Option {
	return func(o *options) { o.skip = append(o.skip, kinds...) }
}

// Hubs names the version that the other versions of a kind, and of its list, convert to.
func Hubs(kinds ...schema.GroupVersionKind) Option {
	return func(o *options) { o.hubs = append(o.hubs, kinds...) }
}

// Loses declares fields that conversions between a version and its hub are meant
// to lose, so that they are not compared. Each is a path in the hub or in the
// version, such as "spec.ports.appProtocol" or "metadata.annotations[example.com/hub]".
// A path goes through every item of a list, and covers all that is below it.
func Loses(version schema.GroupVersionKind, fields ...string) Option {
	return func(o *options) {
		for _, path := range fields {
			o.losses = append(o.losses, loss{version, path})
		}
	}
}
