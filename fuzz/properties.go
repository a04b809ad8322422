package fuzz

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer/cbor"
	"k8s.io/apimachinery/pkg/runtime/serializer/json"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"

	"github.com/kubevet/kubevet/fuzz/internal/values"
	"github.com/kubevet/kubevet/internal/clone"
)

var roundTrips = []check{
	{name: "JSON round trip", of: func(s *suite, kind schema.GroupVersionKind) property {
		return roundTrip(kind, json.NewSerializerWithOptions(json.DefaultMetaFactory, s.scheme, s.scheme, json.SerializerOptions{}))
	}},
	{name: "YAML round trip", of: func(s *suite, kind schema.GroupVersionKind) property {
		return roundTrip(kind, json.NewSerializerWithOptions(json.DefaultMetaFactory, s.scheme, s.scheme, json.SerializerOptions{Yaml: true}))
	}},
	{name: "CBOR round trip", of: func(s *suite, kind schema.GroupVersionKind) property {
		return roundTrip(kind, cbor.NewSerializer(s.scheme, s.scheme))
	}},
	{name: "protobuf round trip", of: func(s *suite, kind schema.GroupVersionKind) property {
		// A type that only embeds ObjectMeta inherits methods that encode nothing else.
		obj := s.empty(kind)
		if _, ok := obj.(interface{ Marshal() ([]byte, error) }); !ok || !hasProtobufTags(obj) {
			return nil
		}
		return roundTrip(kind, protobuf.NewSerializer(s.scheme, s.scheme))
	}},
}

// hasProtobufTags reports whether the fields that an object adds to its metadata are meant for protobuf.
func hasProtobufTags(obj runtime.Object) bool {
	for field := range reflect.TypeOf(obj).Elem().Fields() {
		if !field.Anonymous && field.Tag.Get("protobuf") != "" {
			return true
		}
	}
	return false
}

func roundTrip(kind schema.GroupVersionKind, codec runtime.Serializer) property {
	if kind.Version == runtime.APIVersionInternal {
		return nil
	}
	return func(obj runtime.Object) error {
		obj.GetObjectKind().SetGroupVersionKind(kind)
		data, err := runtime.Encode(codec, clone.Any(obj))
		if err != nil {
			return fmt.Errorf("encoding: %w", err)
		}
		decoded, err := runtime.Decode(codec, data)
		if err != nil {
			return fmt.Errorf("decoding: %w", err)
		}
		return same(obj, decoded)
	}
}

var deepCopy = check{name: "deep copy", of: func(*suite, schema.GroupVersionKind) property {
	return func(obj runtime.Object) error {
		copied := obj.DeepCopyObject()
		if found := values.Shared(obj, copied); found != nil {
			return found
		}
		return same(obj, copied)
	}
}}

var defaulting = check{name: "defaulting twice", of: func(s *suite, _ schema.GroupVersionKind) property {
	return func(obj runtime.Object) error {
		s.scheme.Default(obj)
		once := clone.Any(obj)
		s.scheme.Default(obj)
		return same(once, obj)
	}
}}

func same(before, after runtime.Object) error {
	if found := values.Difference(before, after); found != nil {
		return found
	}
	return nil
}
