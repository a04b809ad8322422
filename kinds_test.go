package kubevet_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/validation"
)

func gadget(spec string) *unstructured.Unstructured { return flowObject("example.com/v2 Gadget", spec) }

// contentOf returns the spec and the status of a result as JSON, or the type and path of each error.
func contentOf(result kubevet.Result, err error) string {
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		text := fmt.Sprint(refusal.Status().Code)
		for _, cause := range refusal.Errors {
			text += " " + cause.Origin + " " + cause.Field
		}
		return strings.TrimSpace(text)
	} else if err != nil {
		return err.Error()
	}
	var content struct {
		Spec   any `json:"spec,omitempty"`
		Status any `json:"status,omitempty"`
	}
	_ = json.Unmarshal(must(json.Marshal(result.Object)), &content)
	text := strings.ReplaceAll(string(must(json.Marshal(content))), `"`, "")
	for _, drop := range result.Dropped {
		text += " dropped " + drop.Field
	}
	return strings.Join(append([]string{text}, warningRules(result)...), " ")
}

func TestOwnKind(t *testing.T) {
	c, manager := must(kubevet.New(gadgets.Config("2.1"))), kubevet.FieldManager
	v1 := func(fields string) *unstructured.Unstructured { return flowObject("example.com/v1 Gadget", fields) }
	stored := gadget("spec: {size: 2, serial: x, replicas: 1, parts: [{name: a, grams: 1}]}, status: {replicas: 1}")
	heavy := gadget("spec: {parts: [{name: a, grams: 900}, {name: b}]}")
	applied := must(c.Apply(v1("spec: {look: {paint: red}}"), nil, manager("older"))).Object
	listed := must(c.Apply(gadget("spec: {replicas: 2, parts: [{name: a}]}"), nil, manager("first"))).Object
	scale := flowObject("autoscaling/v1 Scale", "spec: {replicas: 5}")
	patch := func(patchType types.PatchType, text string) string {
		return contentOf(c.Patch(stored, patchType, []byte(text)))
	}
	for name, test := range map[string][2]string{
		"create":          {contentOf(c.Create(gadget("spec: {colour: red, weight: 3, memory: 1024Mi}, status: {replicas: 1}"))), "{spec:{colour:red,memory:1Gi,size:1,weight:3}}"},
		"typed":           {contentOf(c.Create(&gadgets.Gadget{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: gadgets.Spec{Size: 11}})), "422 range spec.size"},
		"unknown field":   {contentOf(c.Create(gadget("spec: {sise: 2}"))), "{spec:{size:1}} decode.unknownField spec.sise"},
		"strictly":        {contentOf(c.Create(gadget("spec: {sise: 2}"), kubevet.UnknownFields(kubevet.Strict))), "400 decode.unknownField spec.sise"},
		"wrong type":      {contentOf(c.Create(gadget("spec: {weight: 300}"))), "400 decode.type spec.weight"},
		"too large":       {contentOf(c.Create(gadget("spec: {serial: " + strings.Repeat("x", 1_600_000) + "}"))), "500 storage.tooLarge"},
		"unknown version": {contentOf(c.Create(flowObject("example.com/v3 Gadget", ""))), "404 request.unknownVersion apiVersion"},
		"immutable":       {contentOf(c.Update(gadget("spec: {serial: z}"), stored)), "422 immutable spec.serial"},
		"status":          {contentOf(c.UpdateStatus(gadget("spec: {size: 9}, status: {phase: Up}"), heavy)), "{spec:{parts:[{grams:900,name:a},{name:b}],size:1},status:{phase:Up}}"},
		"no such part":    {contentOf(c.Update(stored, stored, kubevet.Subresource("resize"))), "404 request.subresource apiVersion"},
		"scale":           {contentOf(c.Update(scale, stored, kubevet.Subresource("scale"))), "{spec:{replicas:5},status:{replicas:1}}"},
		"scale conflict":  {contentOf(c.Apply(scale, listed, kubevet.Subresource("scale"), manager("scaler"))), "409 apply.conflict spec.replicas"},
		"no scale in v1":  {contentOf(c.Update(scale, v1(""), kubevet.Subresource("scale"))), "404 request.subresource apiVersion"},

		"a bad item moves":         {contentOf(c.Update(gadget("spec: {parts: [{name: c}, {name: a, grams: 900}]}"), heavy)), "{spec:{parts:[{name:c},{grams:900,name:a}],size:1}}"},
		"another takes its place":  {contentOf(c.Update(gadget("spec: {parts: [{name: c, grams: 900}]}"), heavy)), "422 range spec.parts[0].grams"},
		"strategic merge patch":    {patch(types.StrategicMergePatchType, `{"spec": {"parts": [{"name": "b"}], "replicas": null}}`), "{spec:{parts:[{name:b},{grams:1,name:a}],serial:x,size:2},status:{replicas:1}}"},
		"merge patch":              {patch(types.MergePatchType, `{"spec": {"parts": null, "size": null}}`), "{spec:{replicas:1,serial:x,size:1},status:{replicas:1}}"},
		"JSON patch":               {patch(types.JSONPatchType, `[{"op": "add", "path": "/spec/parts/-", "value": {"name": "a"}}]`), "422 unique spec.parts[1].name"},
		"apply merges by key":      {contentOf(c.Apply(gadget("spec: {parts: [{name: b}]}"), listed, manager("second"))), "{spec:{parts:[{name:a},{name:b}],replicas:2,size:1}}"},
		"apply removes":            {contentOf(c.Apply(gadget("spec: {size: 3}"), listed, manager("first"))), "{spec:{size:3}}"},
		"conflict across versions": {contentOf(c.Apply(gadget("spec: {colour: blue}"), applied, manager("newer"))), "409 apply.conflict spec.look.paint"},

		"the hub's defaults": {contentOf(c.Create(v1("spec: {look: {paint: red}}"))), "{spec:{look:{paint:red},size:1}}"},
		"the hub's rules":    {contentOf(c.Update(v1(""), stored)), "422 immutable spec.serial"},
		"conversion fails":   {contentOf(c.Create(v1("spec: {size: 13}"))), "400 convert.failed apiVersion"},
		"convert":            {contentOf(c.Convert(gadget("spec: {colour: red, serial: x}"), "example.com/v1")), "{spec:{look:{paint:red}}} convert.lostField spec.serial"},
	} {
		if test[0] != test[1] {
			t.Errorf("%s: got %s, want %s", name, test[0], test[1])
		}
	}

	if obj := must(c.Create(v1(""), kubevet.TypedResult())).Object; obj.(*gadgets.GadgetV1).Spec.Size != 1 {
		t.Errorf("TypedResult: %v", obj)
	}
	created := must(c.Create(gadget(""))).Object
	if must(c.WouldChange(gadget("spec: {size: 1}"), created)) || !must(c.WouldChange(gadget("spec: {size: 2}"), created)) {
		t.Error("WouldChange does not allow for the default, or misses a change")
	}
	if _, err := c.WithExtension(new(crd.Set)).Create(gadget("")); err != nil {
		t.Errorf("with another extension: %v", err)
	}
}

func TestOwnGates(t *testing.T) {
	const kept, dropped = "{spec:{colour:red,size:1}}", "{spec:{size:1}} dropped spec.colour"
	pinned := gadgets.Definition()
	pinned.Gates = []featuregates.Gate{gadgets.Colours.At(featuregates.Version{Major: 2, Minor: 1})}
	for _, test := range []struct {
		kind                   registry.Kind
		version, setting, want string
	}{
		{gadgets.Kind, "2.0", "", dropped},
		{gadgets.Kind, "v2.0.3", "GadgetColours=true", kept},
		{gadgets.Kind, "2.0", "AllAlpha=true,AllBeta=true", kept},
		{gadgets.Kind, "2.1", "", kept},
		{gadgets.Kind, "2.1", "GadgetColours=false", dropped},
		{gadgets.Kind, "1.9", "GadgetColours=true", "feature gate GadgetColours does not exist in 1.9; it was added in 2.0"},
		{gadgets.Kind, "2.1", "GadgetColors=true", `unknown feature gate "GadgetColors"; did you mean GadgetColours?`},
		{gadgets.Kind, "two", "", `the component version "two" is not a version such as 2.1`},
		{registry.Define(pinned), "", "", kept},
		{registry.Define(pinned), "2.0", "", dropped},
	} {
		c, err := kubevet.New(kubevet.Config{Kinds: []registry.Kind{test.kind}, ComponentVersion: test.version, FeatureGates: must(featuregates.Parse(test.setting))})
		got := fmt.Sprint(err)
		if err == nil {
			got = contentOf(c.Create(gadget("spec: {colour: red}")))
		}
		if got != test.want {
			t.Errorf("%q with %q: got %s, want %s", test.version, test.setting, got, test.want)
		}
	}
}

// A type of one's own is the same in every release, with all that it has of k8s.io/api.
func TestOwnKindInAnOldRelease(t *testing.T) {
	config := gadgets.Config("2.1")
	config.Release = "1.31"
	const env = "{env:[{name:a,valueFrom:{fileKeyRef:{key:k,path:p,volumeName:v}}}],size:1}"
	if got := contentOf(must(kubevet.New(config)).Create(gadget("spec: " + strings.ReplaceAll(env, ":", ": ")))); got != "{spec:"+env+"}" {
		t.Error(got)
	}
}

// Without a cluster, the keys come from the tags.
func TestStrategyRatchetsByKey(t *testing.T) {
	with := func(parts ...gadgets.Part) *gadgets.Gadget {
		return &gadgets.Gadget{ObjectMeta: metav1.ObjectMeta{Name: "a", Namespace: "b", ResourceVersion: "1"}, Spec: gadgets.Spec{Parts: parts}}
	}
	heavy := gadgets.Part{Name: "a", Grams: 900}
	if errs := gadgets.Strategy.Update(validation.Request{}, with(gadgets.Part{Name: "b"}, heavy), with(heavy)).Errors; len(errs) > 0 {
		t.Error(errs)
	}
}
