package policy_test

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/featuregates"
)

// An answer is the part of a server's that does not depend on its wording.
type answer struct {
	Code   int32               `json:"code"`
	Reason metav1.StatusReason `json:"reason"`
	Says   string              `json:"says"`
	// Warnings have the name of a policy, and what it says or "error".
	Warnings []string `json:"warnings"`
	Shown    fields   `json:"shown"`
}

func TestAnswersAsRealServers(t *testing.T) {
	answers, around := load[map[string]map[string]answer]("answers"), surroundings()
	definitions := must(crd.New(around[slices.IndexFunc(around, isDefinition)]))
	around = slices.DeleteFunc(around, isDefinition)
	for release := featuregates.V1_31; release <= featuregates.Newest; release++ {
		config := config(release)
		config.Extension = definitions
		cluster := must(kubevet.New(config))
		for _, file := range []string{"validating", "mutating"} {
			for name, c := range load[map[string]testCase](file) {
				name = file + "/" + name
				if len(answers[name]) == 0 {
					t.Fatalf("%s has no recorded answer", name)
				}
				for releases, want := range answers[name] {
					if !strings.Contains(releases, release.String()) {
						continue
					}
					t.Run(name+"/"+release.String(), func(t *testing.T) {
						result, err := c.send(cluster, config, append(c.stored(release), around...))
						if diff := gocmp.Diff(want, c.answer(result, err)); diff != "" {
							t.Errorf("-server +kubevet:\n%s\nerror: %v\nwarnings: %v", diff, err, result.Warnings)
						}
					})
				}
			}
		}
	}
}

func isDefinition(obj runtime.Object) bool {
	return obj.GetObjectKind().GroupVersionKind().Kind == "CustomResourceDefinition"
}

func (c testCase) send(cluster *kubevet.Cluster, config kubevet.Config, stored []runtime.Object) (kubevet.Result, error) {
	user := kubevet.User(authenticationv1.UserInfo{Username: "dev", Groups: []string{"builders", "system:authenticated"}})
	switch {
	case c.Delete != "" || c.Subresource == "eviction" || c.Subresource == "binding":
		return c.sendToFake(config, stored)
	case c.Old != "":
		return cluster.Update(object(c.Send), object(c.Old), kubevet.Subresource(c.Subresource), kubevet.Among(stored...), user)
	}
	return cluster.Create(object(c.Send), kubevet.Among(stored...), user)
}

func (c testCase) sendToFake(config kubevet.Config, stored []runtime.Object) (_ kubevet.Result, err error) {
	cluster := must(fake.NewCluster(config, append(stored, object(cmp.Or(c.Delete, c.Old)))...))
	pods := cluster.Dynamic().Resource(corev1.SchemeGroupVersion.WithResource("pods")).Namespace("team")
	if c.Delete != "" {
		err = pods.Delete(context.Background(), "web", metav1.DeleteOptions{})
	} else {
		_, err = pods.Create(context.Background(), object(c.Send), metav1.CreateOptions{}, c.Subresource)
	}
	return kubevet.Result{Warnings: cluster.Warnings()}, err
}

var (
	marked     = regexp.MustCompile(`«[^»]*»`)
	policyName = regexp.MustCompile(`p\d\d`)
)

func (c testCase) answer(result kubevet.Result, err error) (a answer) {
	for _, warning := range result.Warnings {
		if strings.HasPrefix(warning.Rule, "admissionPolicy.") {
			a.Warnings = append(a.Warnings, policyName.FindString(warning.Message)+" "+cmp.Or(marked.FindString(warning.Message), "error"))
		}
	}
	slices.Sort(a.Warnings)
	if status, ok := err.(apierrors.APIStatus); ok {
		a.Code, a.Reason, a.Says = status.Status().Code, status.Status().Reason, marked.FindString(err.Error())
	} else if err != nil {
		a.Says = err.Error()
	} else if c.Show != nil {
		a.Shown = fields{}
		for _, path := range c.Show {
			a.Shown[path], _, _ = unstructured.NestedFieldNoCopy(result.Object.(*unstructured.Unstructured).Object, strings.Split(path, ".")...)
		}
	}
	return a
}
