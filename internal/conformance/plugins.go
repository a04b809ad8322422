package conformance

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/cases"
	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/types"
)

// clusters holds those with further plugins, by their settings.
var clusters sync.Map

// answerWithPlugins asks the library itself, since `kubevet review` has only the default plugins.
func answerWithPlugins(r cases.Request) (*cases.Answer, error) {
	cluster, err := clusterWithPlugins(r)
	if err != nil {
		return nil, err
	}
	others := make([]runtime.Object, len(r.Stored))
	for i, obj := range r.Stored {
		others[i] = &unstructured.Unstructured{Object: obj}
	}
	stored, err := (*rest.Pipeline)(cluster).Hold(others, false)
	if err != nil {
		return nil, err
	}
	opts := []kubevet.Option{kubevet.UnknownFields(kubevet.Strict), kubevet.TypedResult(), kubevet.Subresource(r.Subresource), kubevet.Reading(stored), kubevet.User(*r.User)}
	obj, old := &unstructured.Unstructured{Object: r.Object}, &unstructured.Unstructured{Object: r.OldObject}
	answer := &cases.Answer{Code: http.StatusOK}
	var result kubevet.Result
	switch r.Operation {
	case "DELETE":
		result, err = cluster.Delete(old, opts...)
	case "UPDATE":
		result, err = cluster.Update(obj, old, opts...)
	default:
		result, err = cluster.Create(obj, opts...)
		answer.Code = http.StatusCreated
	}
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		return refused(refusal), nil
	} else if err != nil {
		return &cases.Answer{Code: http.StatusBadRequest, Message: err.Error()}, nil
	}
	for _, warning := range result.Warnings {
		answer.Warnings = append(answer.Warnings, warning.String())
	}
	text, err := json.Marshal(result.Object)
	return answer, errors.Join(err, utiljson.Unmarshal(text, &answer.Object))
}

func refused(refusal *kubevet.Error) *cases.Answer {
	answer := &cases.Answer{Code: int(refusal.Status().Code), Plugin: refusal.Plugin}
	if answer.Code != http.StatusUnprocessableEntity || answer.Plugin != "" {
		answer.Message = refusal.Error()
		return answer
	}
	for _, cause := range refusal.Errors {
		answer.Errors = append(answer.Errors, cases.Cause{Type: string(cause.Type), Field: cause.Field, Detail: cause.ErrorBody(), Rule: cause.Origin})
	}
	return answer
}

func clusterWithPlugins(r cases.Request) (cluster *kubevet.Cluster, err error) {
	key := [...]string{r.Release, r.FeatureGates, r.RuntimeConfig, r.Plugins}
	if known, ok := clusters.Load(key); ok {
		return known.(*kubevet.Cluster), nil
	}
	config := Config()
	config.Release, config.Extension, config.Admission = r.Release, new(crd.Set), plugins.Default().Enable(strings.Split(r.Plugins, ",")...)
	if config.FeatureGates, err = featuregates.Parse(r.FeatureGates); err != nil {
		return nil, err
	}
	if config.RuntimeConfig, err = types.ParseRuntimeConfig(r.RuntimeConfig); err != nil {
		return nil, err
	}
	if cluster, err = kubevet.New(config); err == nil {
		clusters.Store(key, cluster)
	}
	return cluster, err
}
