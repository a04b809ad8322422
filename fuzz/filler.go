package fuzz

import (
	"math/rand"
	"reflect"

	gofuzz "github.com/google/gofuzz"
	"github.com/google/gofuzz/bytesource"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"sigs.k8s.io/randfill"
)

// NewFiller returns a gofuzz fuzzer that fills any Kubernetes object, and any type
// of your own that is built of their parts. What it makes is seldom valid, but
// survives every encoding. The same seed gives the same objects within one
// version of kubevet.
//
// Half of the pointers, lists and maps are nil, and the rest have up to two
// entries. The fuzzer's methods change that, and add functions for more types.
func NewFiller(seed int64) *gofuzz.Fuzzer { return newFiller(rand.NewSource(seed)) }

// NewFillerFromBytes is [NewFiller] for the input of `go test -fuzz` or go-fuzz.
func NewFillerFromBytes(data []byte) *gofuzz.Fuzzer { return newFiller(bytesource.New(data)) }

func newFiller(source rand.Source) *gofuzz.Fuzzer {
	// The depth is twice that of the deepest built-in kind, and ends a recursive type.
	return gofuzz.NewWithSeed(0).RandSource(source).NilChance(0.5).NumElements(0, 2).MaxDepth(60).Funcs(Funcs()...)
}

// Funcs returns the functions that [NewFiller] has for the types that cannot be
// filled field by field, such as times, quantities and raw JSON.
func Funcs() []any {
	return []any{
		fillTypeMeta, fillTime, fillMicroTime, fillDuration, fillQuantity, fillIntOrString,
		fillRawExtension, fillFields, fillJSON, fillSchema, fillSchemaOrArray, fillSchemaOrBool, fillSchemaOrStrings,
		optional(fillTime), optional(fillMicroTime), optional(fillDuration), optional(fillQuantity), optional(fillIntOrString),
		optional(fillRawExtension), optional(fillFields), optional(fillJSON), optional(fillSchema),
		optional(fillSchemaOrArray), optional(fillSchemaOrBool),
		fillRawMessage, fillUnstructured, optional(fillRawMessage), optional(fillUnstructured),
	}
}

// optional leaves half of the pointers to a type nil. By itself, gofuzz sets
// every pointer to a type that it has a function for.
func optional[T any](fill func(*T, gofuzz.Continue)) func(**T, gofuzz.Continue) {
	return func(pointer **T, c gofuzz.Continue) {
		if *pointer = nil; c.RandBool() {
			*pointer = new(T)
			fill(*pointer, c)
		}
	}
}

// RoundTripFuncs is [Funcs] for sigs.k8s.io/randfill. It is a FuzzerFuncs of
// k8s.io/apimachinery/pkg/api/apitesting/fuzzer, as the round-trip tester there takes.
func RoundTripFuncs(serializer.CodecFactory) []any {
	var bridged []any
	for _, fill := range Funcs() {
		signature := reflect.FuncOf([]reflect.Type{reflect.TypeOf(fill).In(0), reflect.TypeFor[randfill.Continue]()}, nil, false)
		bridged = append(bridged, reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
			newFiller(args[1].Interface().(randfill.Continue).Rand).Fuzz(args[0].Interface())
			return nil
		}).Interface())
	}
	return bridged
}

// fillPointees makes each nil list or map that a pointer leads to an empty one.
// No encoding tells a pointer to nil from a nil pointer.
func fillPointees(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		switch to := v.Elem(); {
		case to.Kind() == reflect.Slice && to.IsNil() && to.CanSet():
			to.Set(reflect.MakeSlice(to.Type(), 0, 0))
		case to.Kind() == reflect.Map && to.IsNil() && to.CanSet():
			to.Set(reflect.MakeMap(to.Type()))
		default:
			fillPointees(to)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			fillPointees(v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			fillPointees(v.Index(i))
		}
	case reflect.Map:
		for _, entry := range v.Seq2() {
			fillPointees(entry)
		}
	}
}
