package fuzz

import (
	"encoding/json"
	"time"

	gofuzz "github.com/google/gofuzz"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// An object's kind follows from its Go type, and protobuf keeps no nested one.
func fillTypeMeta(meta *metav1.TypeMeta, _ gofuzz.Continue) { *meta = metav1.TypeMeta{} }

const century = 100 * 365 * 24 * time.Hour

func fillTime(t *metav1.Time, c gofuzz.Continue) {
	t.Time = time.Unix(c.Int63n(int64(century/time.Second)), 0)
}

func fillMicroTime(t *metav1.MicroTime, c gofuzz.Continue) {
	t.Time = time.UnixMicro(c.Int63n(century.Microseconds()))
}

func fillDuration(d *metav1.Duration, c gofuzz.Continue) {
	d.Duration = time.Duration(c.Int63n(1000)) * oneOf(c, time.Nanosecond, time.Millisecond, time.Second, time.Hour)
}

func fillQuantity(q *resource.Quantity, c gofuzz.Continue) {
	amount := c.Int63n(1100) - 100
	if c.RandBool() {
		*q = *resource.NewQuantity(amount<<oneOf(c, 0, 10, 20, 30), resource.BinarySI)
	} else {
		*q = *resource.NewScaledQuantity(amount, oneOf(c, resource.Nano, resource.Milli, 0, resource.Mega))
	}
}

func fillIntOrString(value *intstr.IntOrString, c gofuzz.Continue) {
	if c.RandBool() {
		*value = intstr.FromInt32(int32(c.Uint32()))
	} else {
		*value = intstr.FromString(c.RandString())
	}
}

func fillRawExtension(raw *runtime.RawExtension, c gofuzz.Continue) {
	*raw = runtime.RawExtension{Raw: encodeJSON(jsonObject(c, 2))}
}

func fillRawMessage(raw *json.RawMessage, c gofuzz.Continue) { *raw = encodeJSON(jsonValue(c, 2)) }

func fillUnstructured(obj *unstructured.Unstructured, c gofuzz.Continue) {
	utilruntime.Must(obj.UnmarshalJSON(encodeJSON(map[string]any{"apiVersion": "example.com/v1", "kind": "Example", "spec": jsonObject(c, 2)})))
}

func fillFields(fields *metav1.FieldsV1, c gofuzz.Continue) {
	set := map[string]struct{}{"f:" + c.RandString(): {}}
	utilruntime.Must(fields.UnmarshalJSON(encodeJSON(set)))
}

func fillJSON(value *apiextensionsv1.JSON, c gofuzz.Continue) {
	value.Raw = encodeJSON(jsonValue(c, 2))
}

// A schema holds schemas in a dozen places, so most have to be leaves for it to end.
func fillSchema(schema *apiextensionsv1.JSONSchemaProps, c gofuzz.Continue) {
	*schema = apiextensionsv1.JSONSchemaProps{Type: oneOf(c, "string", "integer", "boolean", "object")}
	if c.Intn(12) == 0 {
		c.FuzzNoCustom(schema)
	}
}

func fillSchemaOrArray(union *apiextensionsv1.JSONSchemaPropsOrArray, c gofuzz.Continue) {
	var schema apiextensionsv1.JSONSchemaProps
	fillSchema(&schema, c)
	*union = oneOf(c,
		apiextensionsv1.JSONSchemaPropsOrArray{Schema: &schema},
		apiextensionsv1.JSONSchemaPropsOrArray{JSONSchemas: []apiextensionsv1.JSONSchemaProps{schema}})
}

func fillSchemaOrBool(union *apiextensionsv1.JSONSchemaPropsOrBool, c gofuzz.Continue) {
	if *union = (apiextensionsv1.JSONSchemaPropsOrBool{Allows: c.RandBool()}); union.Allows {
		c.Fuzz(&union.Schema)
	}
}

func fillSchemaOrStrings(union *apiextensionsv1.JSONSchemaPropsOrStringArray, c gofuzz.Continue) {
	*union = apiextensionsv1.JSONSchemaPropsOrStringArray{}
	if c.Fuzz(&union.Schema); union.Schema == nil {
		union.Property = []string{c.RandString()}
	}
}

// jsonValue returns any JSON value but null, which decodes as no value at all.
func jsonValue(c gofuzz.Continue, depth int) any {
	switch choice := c.Intn(5); {
	case choice == 0:
		return c.RandBool()
	case choice == 1:
		return c.Int31()
	case choice == 2 || depth == 0:
		return c.RandString()
	case choice == 3:
		return []any{jsonValue(c, depth-1)}
	default:
		return jsonObject(c, depth-1)
	}
}

func jsonObject(c gofuzz.Continue, depth int) map[string]any {
	object := map[string]any{}
	for range c.Intn(3) {
		object[oneOf(c, "mode", "size", "items", "x.y/z")] = jsonValue(c, depth)
	}
	return object
}

// encodeJSON writes compact JSON with sorted keys, which is what comes back from YAML and CBOR.
func encodeJSON(value any) []byte {
	data, err := json.Marshal(value)
	utilruntime.Must(err)
	return data
}

func oneOf[T any](c gofuzz.Continue, choices ...T) T { return choices[c.Intn(len(choices))] }
