package fuzz_test

import (
	"encoding/json"
	"errors"
	"flag"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/util/intstr"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"

	"github.com/kubevet/kubevet/fuzz/internal/values"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

var addFixtures = flag.Bool("add-fixtures", false, "write the fixtures of the kinds that have none")

const fixtures = "../testdata/fixtures"

func fixtureScheme() *runtime.Scheme {
	scheme := types.NewScheme(defaults.Env{})
	scheme.AddKnownTypes(apiextensionsv1.SchemeGroupVersion, &apiextensionsv1.CustomResourceDefinition{})
	scheme.AddKnownTypes(apiregistrationv1.SchemeGroupVersion, &apiregistrationv1.APIService{})
	return scheme
}

func TestEveryKindHasFixtures(t *testing.T) {
	scheme := fixtureScheme()
	kinds := []schema.GroupVersionKind{
		types.Scale().GroupVersionKind(),
		apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"),
		apiregistrationv1.SchemeGroupVersion.WithKind("APIService"),
	}
	for _, kind := range types.Kinds() {
		kinds = append(kinds, kind.GroupVersionKind())
	}
	for _, kind := range kinds {
		obj := must(scheme.New(kind))
		fillCompletely(reflect.ValueOf(obj).Elem(), "", map[reflect.Type]bool{})
		obj.GetObjectKind().SetGroupVersionKind(kind)
		files := map[string][]byte{".json": append(must(json.Marshal(obj)), '\n')}
		if hasProtobuf(obj) {
			files[".pb"] = must(runtime.Encode(protobuf.NewSerializer(scheme, scheme), obj))
		}
		for extension, data := range files {
			path := filepath.Join(fixtures, strings.TrimPrefix(kind.Group+"."+kind.Version+"."+kind.Kind, ".")+extension)
			_, err := os.Stat(path)
			if errors.Is(err, fs.ErrNotExist) && *addFixtures {
				err = os.WriteFile(path, data, 0o644)
			}
			if err != nil {
				t.Errorf("%v; -add-fixtures writes it", err)
			}
		}
	}
}

// Each fixture decodes with nothing lost, and its two encodings give one object.
func TestFixturesDecodeWhole(t *testing.T) {
	decoder := serializer.NewCodecFactory(fixtureScheme(), serializer.EnableStrict).UniversalDeserializer()
	for _, path := range must(filepath.Glob(filepath.Join(fixtures, "*.json"))) {
		text := must(os.ReadFile(path))
		obj, err := runtime.Decode(decoder, text)
		if err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		var want, got any
		if err := errors.Join(json.Unmarshal(text, &want), json.Unmarshal(must(json.Marshal(obj)), &got)); err != nil || !holds(got, want) {
			t.Errorf("%s comes back as %s (%v)", path, values.JSON(obj), err)
		}
		if !hasProtobuf(obj) {
			continue
		}
		twin, err := runtime.Decode(decoder, must(os.ReadFile(strings.TrimSuffix(path, ".json")+".pb")))
		if found := values.Difference(obj, twin); err != nil || found != nil {
			t.Errorf("%s in protobuf: %v, %v", path, err, found)
		}
	}
}

// holds reports whether got has all that want has. A later version may write more fields.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		for name, value := range want {
			ok = ok && holds(fields[name], value)
		}
		return ok
	case []any:
		items, ok := got.([]any)
		for i, item := range want {
			ok = ok && len(items) == len(want) && holds(items[i], item)
		}
		return ok
	}
	return got == want
}

// fillCompletely sets every field. To keep a fixture small, only the first struct
// of each type is filled. A value follows from its field's name, so that two
// fields that change places in protobuf show.
func fillCompletely(v reflect.Value, name string, filled map[reflect.Type]bool) {
	number := int64(crc32.ChecksumIEEE([]byte(name))%999 + 1)
	switch value := v.Addr().Interface().(type) {
	case *metav1.TypeMeta:
	case *metav1.Time:
		value.Time = time.Unix(1e9+number, 0)
	case *metav1.MicroTime:
		value.Time = time.Unix(1e9+number, 1000)
	case *resource.Quantity:
		*value = *resource.NewQuantity(number, resource.DecimalSI)
	case *intstr.IntOrString:
		*value = intstr.FromString(name)
	case *runtime.RawExtension, *metav1.FieldsV1, *apiextensionsv1.JSON:
		_ = json.Unmarshal([]byte(`{"f:a":{}}`), value) // they take any JSON
	case *apiextensionsv1.JSONSchemaPropsOrArray, *apiextensionsv1.JSONSchemaPropsOrBool, *apiextensionsv1.JSONSchemaPropsOrStringArray:
		_ = json.Unmarshal([]byte(`{"type":"string"}`), value) // they take any schema
	default:
		fillParts(v, name, number, filled)
	}
}

func fillParts(v reflect.Value, name string, number int64, filled map[reflect.Type]bool) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct && !filled[v.Type()]:
		filled[v.Type()] = true
		for field, value := range v.Fields() {
			fillCompletely(value, field.Name, filled)
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillCompletely(v.Elem(), name, filled)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fillCompletely(v.Index(0), name, filled)
	case kind == reflect.Map:
		entry := reflect.New(v.Type().Elem()).Elem()
		fillCompletely(entry, name, filled)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key").Convert(v.Type().Key()), entry)
	case kind == reflect.String:
		v.SetString(name)
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt(), v.CanUint(), v.CanFloat():
		v.Set(reflect.ValueOf(number).Convert(v.Type()))
	}
}
