package crdtest

import (
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/generate"
	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/types/defaults"
)

// asSent returns an object as its Go type writes it, unless that cannot hold it.
func (c *comparison) asSent(content any) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.Object, _ = content.(generate.Object)
	if typed, err := rest.Typed(obj, c.version.New()); err == nil {
		obj.Object, _ = c.version.Encode(defaults.Env{}, typed) // it came from JSON
	}
	return obj
}

func jsonOf(obj *unstructured.Unstructured) string {
	text, _ := json.Marshal(obj.Object) // it came from JSON
	return string(text)
}

// send returns what a side stores, as a Go client reads it and without its metadata. A field that the side
// does not know is then missing. Strict decoding would also refuse one that both drop because of its gate.
func (c *comparison) send(side int, w write, part generate.Part) (stored string, err error) {
	var result kubevet.Result
	if w["old"] == nil {
		result, err = c.sides[side].Create(c.asSent(w["new"]))
	} else {
		result, err = c.sides[side].Update(c.asSent(w["new"]), c.asSent(w["old"]), kubevet.Subresource(string(part)))
	}
	if err != nil {
		return "", err
	}
	read := c.asSent(result.Object.(*unstructured.Unstructured).Object)
	delete(read.Object, "metadata")
	return jsonOf(read), nil
}

func (c *comparison) accepts(side int, obj any) bool {
	_, err := c.send(side, write{"new": obj}, generate.Body)
	return err == nil
}

type difference int

const (
	none difference = iota
	inVerdict
	inStored
)

// differ finds none for an update of an object that the strategy would not have stored.
func (c *comparison) differ(w write, part generate.Part) difference {
	a, errA := c.send(0, w, part)
	b, errB := c.send(1, w, part)
	switch {
	case a == b, w["old"] != nil && !c.accepts(0, w["old"]):
		return none
	case errA != nil || errB != nil:
		return inVerdict
	}
	return inStored
}

func (c *comparison) describe(w write, part generate.Part) string {
	what := "the create of\n\t" + jsonOf(c.asSent(w["new"]))
	if w["old"] != nil {
		what = fmt.Sprintf("the %s of\n\t%s\nto\n\t%s", strings.TrimSpace(string(part)+" update"), jsonOf(c.asSent(w["old"])), jsonOf(c.asSent(w["new"])))
	}
	var stored [2]string
	for side, name := range sideNames {
		var err error
		if stored[side], err = c.send(side, w, part); err != nil {
			return fmt.Sprintf("%s accepts %s\nand %s refuses it: %v", sideNames[1-side], what, name, err)
		}
	}
	return fmt.Sprintf("after %s\nthe strategy stores\n\t%s\nand the definition stores\n\t%s", what, stored[0], stored[1])
}
