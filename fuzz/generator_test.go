package fuzz_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/fuzz"
)

func generated[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestGeneratorMakesEveryKind(t *testing.T) {
	for i, release := range featuregates.Releases() {
		for _, all := range []bool{false, true} {
			t.Run(fmt.Sprint(release, " all=", all), func(t *testing.T) {
				t.Parallel()
				config := kubevet.Config{Release: release.String(), Extension: new(crd.Set)}
				if all {
					config.FeatureGates = map[string]bool{"AllAlpha": true, "AllBeta": true}
					config.RuntimeConfig = map[string]bool{"api/all": true}
				}
				cluster := generated(kubevet.New(config))
				g := fuzz.NewGenerator(cluster, int64(i))
				if len(g.Kinds()) < 50 {
					t.Errorf("only %d kinds", len(g.Kinds()))
				}
				for _, kind := range g.Kinds() {
					if err := writeGenerated(cluster, g, kind); err != nil {
						t.Errorf("%s: %v", kind, err)
					}
				}
			})
		}
	}
}

// writeGenerated creates a generated object, and updates it and its status.
func writeGenerated(cluster *kubevet.Cluster, g *fuzz.Generator, kind schema.GroupVersionKind) error {
	obj, err := g.Valid(kind)
	if err != nil {
		return err
	}
	stored, err := cluster.Create(obj)
	if err != nil || len(stored.Dropped) > 0 {
		return fmt.Errorf("create: %w, dropped %v", err, stored.Dropped)
	}
	if _, err := cluster.Update(generated(g.ValidUpdate(stored.Object)), stored.Object); err != nil {
		return fmt.Errorf("update: %w", err)
	}
	if cluster.API().Subresource(kind, "status") == nil {
		_, err = cluster.UpdateStatus(generated(g.ValidStatus(stored.Object)), stored.Object)
	}
	return err
}

func TestGeneratorRepeatsItself(t *testing.T) {
	cluster := generated(kubevet.New(kubevet.Config{}))
	for _, start := range []func() *fuzz.Generator{
		func() *fuzz.Generator { return fuzz.NewGenerator(cluster, 7) },
		func() *fuzz.Generator { return fuzz.NewGeneratorFromBytes(cluster, nil) },
		func() *fuzz.Generator { return fuzz.NewGeneratorFromBytes(cluster, make([]byte, 4096)) },
	} {
		a, b := start(), start()
		for range 10 {
			first, second := generated(a.Mutate(generated(fuzz.Valid[corev1.Pod](a)))), generated(b.Mutate(generated(fuzz.Valid[corev1.Pod](b))))
			if !reflect.DeepEqual(first, second) {
				t.Fatalf("got %v and then %v", first, second)
			}
		}
	}
}

func TestNearMissesFallOnBothSides(t *testing.T) {
	cluster := generated(kubevet.New(kubevet.Config{}))
	g, refused := fuzz.NewGenerator(cluster, 1), 0
	for range 200 {
		obj := generated(fuzz.Valid[appsv1.Deployment](g))
		before := obj.DeepCopy()
		if _, err := cluster.Create(generated(g.Mutate(obj))); err != nil {
			refused++
		}
		if !reflect.DeepEqual(obj, before) {
			t.Fatal("Mutate changed its argument")
		}
	}
	if refused < 50 || refused > 170 {
		t.Errorf("%d of 200 near misses were refused", refused)
	}
}

func TestGeneratedWebhooksReachNothing(t *testing.T) {
	g := fuzz.NewGenerator(generated(kubevet.New(kubevet.Config{})), 1)
	harmless := regexp.MustCompile(`(?i)^(|https://|https?://(user@)?(127\.0\.0\.1|localhost):.*|does.not.exist|(other\.)?unserved.*)$`)
	for range 30 {
		config := generated(fuzz.Valid[admissionv1.ValidatingWebhookConfiguration](g))
		for range 30 {
			config = generated(g.Mutate(config)).(*admissionv1.ValidatingWebhookConfiguration)
			for _, webhook := range config.Webhooks {
				var targets []string
				if url := webhook.ClientConfig.URL; url != nil {
					targets = append(targets, *url)
				}
				if service := webhook.ClientConfig.Service; service != nil {
					targets = append(targets, service.Namespace, service.Name)
				}
				for _, rule := range webhook.Rules {
					for _, group := range rule.APIGroups {
						targets = append(targets, group+" ") // the empty group is the core one
					}
				}
				for _, target := range targets {
					if !harmless.MatchString(target) {
						t.Fatalf("%q in %s", target, generated(json.Marshal(webhook)))
					}
				}
			}
		}
	}
}

func TestGeneratorRefusesWhatIsNotServed(t *testing.T) {
	g := fuzz.NewGenerator(generated(kubevet.New(kubevet.Config{})), 1)
	if _, err := g.Valid(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Widget"}); err == nil {
		t.Error("made an unknown kind")
	}
	if _, err := g.ValidStatus(&corev1.ConfigMap{}); err == nil {
		t.Error("made the status of a ConfigMap")
	}
	if _, err := g.Mutate(nil); err == nil {
		t.Error("mutated nil")
	}
}

func ExampleValid() {
	cluster, _ := kubevet.New(kubevet.Config{Release: "1.34"})
	for seed := range int64(20) {
		deployment, _ := fuzz.Valid[appsv1.Deployment](fuzz.NewGenerator(cluster, seed))
		if _, err := cluster.Create(deployment); err != nil {
			fmt.Println(seed, err)
		}
	}
	fmt.Println("all accepted")
	// Output: all accepted
}
