// Package clients plays one script of client calls through client-go or through
// controller-runtime, to a fake or to a real server, and reduces the answers to
// lines that can be compared. The script and the real server's lines are in fake/testdata.
package clients

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// A Script is calls that build on each other.
type Script struct {
	// Definition is a CustomResourceDefinition that has to be served before the first call.
	Definition *unstructured.Unstructured
	Calls      []Call

	text string
}

// A Call is one request.
type Call struct {
	Name string
	// Do is get, list, watch, create, update, patch, apply, delete or deleteAll.
	// "map" finds the kind of the object's resource, and waits until there is one.
	// "events" reads Count events of the latest watch, and "cancel" ends that watch's context.
	// "compact" makes the server forget its history.
	Do    string
	Count int
	// After names a list. A list goes on with its next page, or with a
	// resourceVersionMatch reads at its version. A watch starts there, and by default at the latest list.
	After string
	// Quiet leaves the object of an answer out.
	Quiet bool
	// Object is what is sent or aimed at. Or else it is the answer to the call named From, with the edits of Set.
	Object *unstructured.Unstructured
	From   string
	Set    json.RawMessage

	Subresource string
	// Body is sent to the subresource in place of the object.
	Body      *unstructured.Unstructured
	Patch     json.RawMessage
	PatchType types.PatchType
	Options   Options
}

// Options are those of all requests.
type Options struct {
	DryRun       []string
	FieldManager string
	Force        *bool
	Delete       metav1.DeleteOptions
	List         metav1.ListOptions
}

// A Client makes a call about obj. Its answer is an object, a list, a watch, a kind or nil.
type Client func(ctx context.Context, call Call, obj *unstructured.Unstructured) (any, error)

// Load reads a script.
func Load(path string) (*Script, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	script := &Script{text: string(data)}
	return script, yaml.UnmarshalStrict(data, script)
}

// Play returns one line for each call. A refusal is an answer like any other.
func (s *Script) Play(ctx context.Context, client Client, compact func() error) ([]string, error) {
	p := player{compact: compact, lists: map[string]metav1.ListInterface{}, answers: map[string]*unstructured.Unstructured{}, masks: newMasks(s.text)}
	defer p.follow(nil)
	lines := make([]string, len(s.Calls))
	for i, call := range s.Calls {
		outcome, err := p.play(ctx, client, call)
		if err != nil {
			return nil, fmt.Errorf("call %q: %w", call.Name, err)
		}
		lines[i] = call.Name + ": " + outcome
	}
	return lines, nil
}

// patience is how long a call waits for what a real server does in the background.
const patience = 30 * time.Second

type player struct {
	answers  map[string]*unstructured.Unstructured
	masks    *masks
	lists    map[string]metav1.ListInterface // the latest has the empty name too
	compact  func() error
	cancel   context.CancelFunc // of the latest watch
	watching watch.Interface
}

func (p *player) play(ctx context.Context, client Client, call Call) (string, error) {
	switch call.Do {
	case "events":
		return p.events(call.Count)
	case "cancel":
		p.cancel()
		return "done", nil
	case "compact":
		return "done", p.compact()
	}
	obj := call.Object.DeepCopy()
	if obj == nil {
		if obj = p.answers[call.From].DeepCopy(); obj == nil {
			return "", fmt.Errorf("%q gave no object", call.From)
		}
	}
	if err := cases.ApplyJSON(obj.Object, call.Set); err != nil {
		return "", err
	}
	switch after, options := p.lists[call.After], &call.Options.List; {
	case call.Do == "watch":
		ctx, p.cancel = context.WithCancel(ctx)
		options.ResourceVersion = after.GetResourceVersion()
	case call.After != "" && options.ResourceVersionMatch != "":
		options.ResourceVersion = after.GetResourceVersion()
	case call.After != "":
		options.Continue = after.GetContinue()
	}
	answer, err := client(ctx, call, obj)
	for deadline := time.Now().Add(patience); call.Do == "map" && err != nil && time.Now().Before(deadline); time.Sleep(patience / 100) {
		answer, err = client(ctx, call, obj)
	}
	if err != nil {
		return refusal(err)
	} else if call.Quiet {
		return "done", nil
	}
	switch answer := answer.(type) {
	case schema.GroupVersionKind:
		return answer.String(), nil
	case watch.Interface:
		p.follow(answer)
	case metav1.Object:
		got, err := untyped(answer)
		if err != nil {
			return "", err
		}
		got.SetGroupVersionKind(call.answerKind(obj))
		p.answers[call.Name] = got
		return p.masks.object(got.DeepCopy())
	case metav1.ListInterface:
		p.lists[""], p.lists[call.Name] = answer, answer
		return names(answer)
	}
	return "done", nil
}

func (p *player) follow(w watch.Interface) {
	if p.watching != nil {
		p.watching.Stop()
	}
	p.watching = w
}

func (p *player) events(count int) (string, error) {
	var seen []string
	for range count {
		select {
		case event := <-p.watching.ResultChan():
			switch obj := event.Object.(type) {
			case metav1.Object:
				seen = append(seen, fmt.Sprint(event.Type, " ", obj.GetName(), " ", obj.GetLabels(), " ", obj.GetFinalizers()))
			case *metav1.Status:
				if obj.Code != http.StatusInternalServerError { // which a client may make of its own cancelled context
					seen = append(seen, fmt.Sprint(event.Type, " ", obj.Code, " ", obj.Reason))
					break
				}
				seen = append(seen, "end")
			default:
				seen = append(seen, "end")
			}
		case <-time.After(patience):
			return "", fmt.Errorf("no event came after %q", seen)
		}
	}
	return fmt.Sprintf("%q", seen), nil
}

func untyped(obj any) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	return &unstructured.Unstructured{Object: content}, err
}
