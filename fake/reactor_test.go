package fake_test

import (
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	generated "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/fake"
	generatedscheme "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/scheme"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/internal/conformance/clients"
)

func TestServeAGeneratedClientset(t *testing.T) {
	client := generated.NewSimpleClientset()
	must(fake.NewCluster(kubevet.Config{}, must(clients.Load("testdata/calls.yaml")).Definition)).Serve(&client.Fake, generatedscheme.Scheme)
	definitions := client.ApiextensionsV1().CustomResourceDefinitions()

	widgets := &must(definitions.List(ctx, all)).Items[0]
	if !apihelpers.IsCRDConditionTrue(widgets, apiextensionsv1.Established) || widgets.Spec.Names.ListKind != "WidgetList" {
		t.Errorf("got %v", widgets)
	}
	if same := must(definitions.Update(ctx, widgets, metav1.UpdateOptions{})); same.ResourceVersion != widgets.ResourceVersion {
		t.Errorf("an update of nothing gave %v", same)
	}
	widgets.Spec.Scope = apiextensionsv1.ClusterScoped
	if _, err := definitions.Update(ctx, widgets, metav1.UpdateOptions{}); !apierrors.IsInvalid(err) {
		t.Errorf("a change of scope: %v", err)
	}
}

func TestServeWithTheWrongScheme(t *testing.T) {
	client := generated.NewSimpleClientset()
	must(fake.NewCluster(kubevet.Config{})).Serve(&client.Fake, runtime.NewScheme())
	if _, err := client.ApiextensionsV1().CustomResourceDefinitions().List(ctx, all); err == nil || !strings.Contains(err.Error(), "has no type for") {
		t.Errorf("got %v", err)
	}
}
