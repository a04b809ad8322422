package fuzz_test

import (
	"fmt"
	"math/rand"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/apitesting/fuzzer"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fuzz"
)

type Backup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Paths             []string `json:"paths,omitempty"`
	Excluded          []string `json:"excluded,omitempty"`
}

// DeepCopyObject is older than the field Excluded.
func (b *Backup) DeepCopyObject() runtime.Object {
	c := *b
	c.ObjectMeta, c.Paths = *b.DeepCopy(), slices.Clone(b.Paths)
	return &c
}

// printer stands in for a *testing.T.
type printer struct{}

func (printer) Helper()                           {}
func (printer) Logf(string, ...any)               {}
func (printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

func ExampleCheckScheme() {
	var t printer
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(schema.GroupVersion{Group: "example.com", Version: "v1"}, &Backup{})

	fuzz.CheckScheme(t, scheme)
	// Output:
	// example.com/v1 Backup: deep copy: excluded is the same memory in both
	// seed 1; the smallest failing object is {"excluded":[""]}
}

// BackupV1 is an older version of Backup, which has no place for Excluded.
type BackupV1 struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Paths             []string `json:"paths,omitempty"`
}

func (b *BackupV1) DeepCopyObject() runtime.Object {
	return &BackupV1{b.TypeMeta, *b.DeepCopy(), slices.Clone(b.Paths)}
}

func (b *BackupV1) ConvertTo(hub *Backup) error {
	hub.ObjectMeta, hub.Paths = b.ObjectMeta, b.Paths
	return nil
}

func (b *BackupV1) ConvertFrom(hub *Backup) error {
	b.ObjectMeta, b.Paths = hub.ObjectMeta, hub.Paths
	return nil
}

func ExampleLoses() {
	var t printer
	v1 := schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Backup"}
	v2 := v1.GroupKind().WithVersion("v2")
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(v2, &Backup{})
	scheme.AddKnownTypeWithName(v1, &BackupV1{})

	fuzz.CheckConversions(t, scheme)
	fmt.Println("With the loss declared:")
	fuzz.CheckConversions(t, scheme, fuzz.Loses(v1, "excluded"))
	// Output:
	// example.com/v1 Backup: from the hub and back: excluded was [""], and is null; if v1 is meant to lose this field of v2, declare that with fuzz.Loses
	// seed 1; the smallest failing object is {"excluded":[""]}
	// With the loss declared:
}

func ExampleNewFiller() {
	cluster, _ := kubevet.New(kubevet.Config{})

	var pod corev1.Pod
	fuzz.NewFiller(1).NilChance(0.2).Fuzz(&pod)
	_, err := cluster.Create(&pod)
	fmt.Println("refused:", err != nil)
	// Output: refused: true
}

func ExampleRoundTripFuncs() {
	codecs := serializer.NewCodecFactory(runtime.NewScheme())
	filler := fuzzer.FuzzerFor(fuzz.RoundTripFuncs, rand.NewSource(1), codecs)

	var raw runtime.RawExtension
	filler.Fill(&raw)
	fmt.Println("a JSON object:", raw.Raw[0] == '{')
	// Output: a JSON object: true
}

func ExampleFuzzScheme() {
	scheme := runtime.NewScheme()
	_ = corev1.AddToScheme(scheme)

	// go-fuzz looks for a function of this name and type.
	Fuzz := func(data []byte) int { return fuzz.FuzzScheme(scheme, data) }
	fmt.Println(Fuzz([]byte("the fuzzer's input")))
	// Output: 1
}

func ExampleGenerator_Mutate() {
	cluster, _ := kubevet.New(kubevet.Config{})

	g := fuzz.NewGenerator(cluster, 1)
	service, _ := fuzz.Valid[corev1.Service](g)
	nearMiss, _ := g.Mutate(service)

	_, err := cluster.Create(service)
	fmt.Println("accepted:", err == nil, "changed:", !reflect.DeepEqual(nearMiss, service))
	// Output: accepted: true changed: true
}
