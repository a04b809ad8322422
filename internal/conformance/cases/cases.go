// Package cases reads the test inputs in testdata/cases, and the answers that
// real servers gave to them. testdata/README.md describes both formats.
package cases

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/featuregates"
)

// An Object is a JSON object, with whole numbers as int64.
type Object = map[string]any

// A Request is a request of `kubevet review`.
type Request struct {
	Release       string   `json:"release,omitempty"`
	FeatureGates  string   `json:"featureGates,omitempty"`
	RuntimeConfig string   `json:"runtimeConfig,omitempty"`
	Operation     string   `json:"operation,omitempty"`
	Subresource   string   `json:"subresource,omitempty"`
	Object        Object   `json:"object,omitzero"`
	OldObject     Object   `json:"oldObject,omitempty"`
	Definitions   []Object `json:"definitions,omitempty"`
	PatchType     string   `json:"patchType,omitempty"`
	Patch         any      `json:"patch,omitempty"` // is sent in the place of Object
	Force         bool     `json:"force,omitempty"`

	Admission bool                       `json:"admission,omitempty"`
	Plugins   string                     `json:"plugins,omitempty"` // beside the default ones, with commas between them
	Stored    []Object                   `json:"stored,omitempty"`
	User      *authenticationv1.UserInfo `json:"user,omitempty"`
}

// A Case is one write, to be sent to several clusters.
type Case struct {
	Name     string
	Clusters []Cluster
	request  Request
}

// A Cluster is a release under a named setting of gates and APIs.
type Cluster struct{ Release, Setting, featureGates, runtimeConfig string }

// Request returns the case's request to one of its clusters.
func (c *Case) Request(to Cluster) Request {
	request := c.request
	request.Release, request.FeatureGates, request.RuntimeConfig = to.Release, to.featureGates, to.runtimeConfig
	return request
}

// Digest changes whenever the case would have to be recorded again.
func (c *Case) Digest() string {
	request, _ := json.Marshal(c.request) // it came from JSON
	return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(request, c.Clusters)))
}

var settings = []Cluster{
	{Setting: "shipped"},
	{Setting: "all", featureGates: "AllAlpha=true,AllBeta=true", runtimeConfig: "api/all=true"},
	{Setting: "nobeta", featureGates: "AllBeta=false"},
}

// An entry is a case as it is written.
type entry struct {
	Name          string          `json:"name"`
	From          string          `json:"from"`
	Old           json.RawMessage `json:"old"`
	Set           json.RawMessage `json:"set"`
	Send          string          `json:"send"`
	Subresource   string          `json:"subresource"`
	Patch         string          `json:"patch"`
	Definition    string          `json:"definition"`
	Releases      []string        `json:"releases"`
	Settings      []string        `json:"settings"`
	Gates         string          `json:"gates"`
	RuntimeConfig string          `json:"runtimeConfig"`
}

// Topics returns the names of the case files under testdata.
func Topics(testdata string) ([]string, error) {
	topics, err := filepath.Glob(filepath.Join(testdata, "cases", "*.yaml"))
	for i, path := range topics {
		topics[i] = strings.TrimSuffix(filepath.Base(path), ".yaml")
	}
	return topics, err
}

// Load reads the cases of a topic.
func Load(testdata, topic string) ([]*Case, error) {
	data, err := os.ReadFile(filepath.Join(testdata, "cases", topic+".yaml"))
	if err != nil {
		return nil, err
	}
	var file struct {
		Objects map[string]json.RawMessage `json:"objects"`
		Cases   []entry                    `json:"cases"`
	}
	if err := yaml.UnmarshalStrict(data, &file); err != nil {
		return nil, fmt.Errorf("%s: %w", topic, err)
	}
	var cases []*Case
	for _, e := range file.Cases {
		c, err := e.build(file.Objects)
		if slices.ContainsFunc(cases, func(other *Case) bool { return other.Name == e.Name }) {
			err = errors.New("an earlier case has this name")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: case %q: %w", topic, e.Name, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func (e *entry) build(objects map[string]json.RawMessage) (*Case, error) {
	c := &Case{Name: e.Name, Clusters: e.clusters(), request: Request{Subresource: e.Subresource}}
	if len(c.Clusters) == 0 {
		return nil, errors.New("its releases and settings name no cluster")
	}
	obj, err := named(objects, e.From)
	if err != nil {
		return nil, err
	}
	if e.Definition != "" {
		definition, err := named(objects, e.Definition)
		if err != nil {
			return nil, err
		}
		c.request.Definitions = []Object{definition}
	}
	if e.Old != nil || e.Subresource != "" {
		if err := ApplyJSON(obj, e.Old); err != nil {
			return nil, err
		}
		c.request.Operation, c.request.OldObject = "UPDATE", runtime.DeepCopyJSON(obj)
	}
	if e.Send != "" {
		if obj, err = named(objects, e.Send); err != nil {
			return nil, err
		}
	}
	c.request.Object = obj
	if err = ApplyJSON(obj, e.Set); err == nil && e.Patch != "" {
		c.request, err = c.request.AsPatch(e.Patch)
	}
	return c, err
}

func named(objects map[string]json.RawMessage, name string) (Object, error) {
	var obj Object
	if objects[name] == nil || utiljson.Unmarshal(objects[name], &obj) != nil || obj == nil {
		return nil, fmt.Errorf("no object is named %q", name)
	}
	return expand(obj).(Object), nil
}

// ApplyJSON applies the edits that some JSON holds, which may use $repeat.
func ApplyJSON(obj Object, data json.RawMessage) error {
	if data == nil {
		return nil
	}
	var edits Edits
	if err := utiljson.Unmarshal(data, &edits); err != nil {
		return err
	}
	return Apply(obj, expand(edits).(Edits))
}

func (e *entry) clusters() []Cluster {
	chosen := settings
	if e.Gates != "" || e.RuntimeConfig != "" {
		chosen = []Cluster{{Setting: "own", featureGates: e.Gates, runtimeConfig: e.RuntimeConfig}}
	}
	var clusters []Cluster
	for _, cluster := range chosen {
		for _, release := range featuregates.Releases() {
			cluster.Release = release.String()
			if among(e.Releases, cluster.Release) && among(e.Settings, cluster.Setting) {
				clusters = append(clusters, cluster)
			}
		}
	}
	return clusters
}

func among(chosen []string, name string) bool { return chosen == nil || slices.Contains(chosen, name) }
