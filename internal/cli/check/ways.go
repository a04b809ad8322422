package check

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/internal/decode"
)

// A Way is a way to apply a manifest.
type Way string

// The ways to apply.
const (
	BothWays   Way = ""
	ClientSide Way = "client-side"
	ServerSide Way = "server-side"
)

// Applying says how manifests reach the cluster. Its fields are kubectl's flags.
type Applying struct {
	Way            Way
	FieldManager   string
	ForceConflicts bool
}

// A oneWay is the refusal of an object by only one of the ways to apply.
type oneWay struct {
	way    Way
	answer Answer
}

// send answers as the chosen way to apply would, or as both would.
func (c *Checker) send(cluster *kubevet.Cluster, e *load.Entry, content object, old *oldObject) Answer {
	if metadata, ok := content["metadata"].(object); ok && e.Namespace == "" && c.Namespace != "" {
		metadata["namespace"] = c.Namespace
	}
	if !hasName(e) {
		return c.sendUnnamed(cluster, e, content)
	}
	s := surveyOf(cluster, e.GroupVersionKind(), content)
	if c.Way == ServerSide {
		return c.serverSide(cluster, e, content, old, &s)
	}
	client := c.clientSide(cluster, e, content, old, &s)
	switch {
	case c.Way == ClientSide, client.unsupported(), client.undecodable():
		return client
	case old != nil && len(client.errors) > 0 && !client.onlyTooLarge():
		return client.withoutAnnotation() // a failed upgrade is an error, whatever the other way does
	case client.hasUnknownFields() && c.UnknownFields == kubevet.Strict:
		return client.withoutAnnotation()
	case old == nil && !s.differs && s.bytes < nearStorageLimit && !client.hasUnknownFields():
		return client.withoutAnnotation()
	}
	return either(client, c.secondWay(cluster, e, content, old, &s))
}

// nearStorageLimit is a size from which managedFields could take an object past etcd's limit.
const nearStorageLimit = 500_000

// sendUnnamed answers as kubectl create would, since an apply needs a name.
func (c *Checker) sendUnnamed(cluster *kubevet.Cluster, e *load.Entry, content object) Answer {
	a := c.create(cluster, e, content)
	if prefix, _, _ := unstructured.NestedString(content, "metadata", "generateName"); prefix != "" && c.Way != BothWays && !a.unsupported() && !a.undecodable() {
		a.Object, a.errors = nil, append(a.errors, &field.Error{Type: field.ErrorTypeForbidden, Field: "metadata.generateName", Origin: "apply.name",
			Detail: string(c.Way) + " apply needs metadata.name; only kubectl create takes a generateName"})
	}
	return a
}

func (c *Checker) create(cluster *kubevet.Cluster, e *load.Entry, content object) Answer {
	return answerOf(cluster.Create(asObject(content), c.call(cluster, e)...))
}

// callWith is [Checker.call] and some more options.
func (c *Checker) callWith(cluster *kubevet.Cluster, e *load.Entry, more ...kubevet.Option) []kubevet.Option {
	return slices.Concat(c.call(cluster, e), more)
}

// secondWay is server-side apply where no flag asks for it. Past a limit of
// kubevet's its verdict is not known, and a create, which is much like it, stands in.
func (c *Checker) secondWay(cluster *kubevet.Cluster, e *load.Entry, content object, old *oldObject, s *survey) Answer {
	a := c.serverSide(cluster, e, content, old, s)
	if c.UnknownFields == kubevet.Ignore {
		a.errors = slices.DeleteFunc(a.errors, func(err *field.Error) bool { return err.Origin == decode.UnknownField })
	}
	if len(a.errors) == 1 && a.errors[0].Origin == decode.OverLimit {
		return c.create(cluster, e, content)
	}
	return a
}

// either joins the answers of the two ways. What only one of them refuses becomes a warning.
func either(client, server Answer) Answer {
	switch {
	case len(client.errors) == 0 && len(server.errors) == 0:
		return client
	case len(client.errors) == 0:
		// An unknown field that server-side apply refuses gets that warning only.
		refused := faultsOf(server.errors)
		client.Warnings = slices.DeleteFunc(client.Warnings, func(w kubevet.Warning) bool { return refused[fault{w.Field, w.Rule}] })
		client.oneWay = &oneWay{ServerSide, server}
		return client
	case len(server.errors) == 0:
		if server.Object == nil {
			server.Object = client.unannotated
		}
		server.oneWay = &oneWay{ClientSide, client}
		return server
	case client.onlyTooLarge():
		server.errors = append(server.errors, client.errors...)
		return server
	}
	shared, alone := split(client.errors, server.errors)
	if len(shared) > 0 && len(alone) > 0 {
		refusal := client
		client.errors, refusal.errors = shared, alone
		client.oneWay = &oneWay{ClientSide, refusal}
	}
	return client
}

// withoutAnnotation returns the answer of both ways, given that of client-side
// apply, if they differ in nothing but kubectl's annotation.
func (a *Answer) withoutAnnotation() Answer {
	server := *a
	if n := len(a.errors); n > 0 && a.errors[n-1].Origin == ruleTooLarge {
		server.errors, server.Object = a.errors[:n-1:n-1], a.unannotated
		return either(*a, server)
	}
	return server
}

// A fault is what makes two errors the same one.
type fault struct{ path, rule string }

func faultsOf(errs field.ErrorList) map[fault]bool {
	faults := map[fault]bool{}
	for _, err := range errs {
		faults[fault{err.Field, err.Origin}] = true
	}
	return faults
}

// split returns those of errs that others has too, and the rest.
func split(errs, others field.ErrorList) (shared, alone field.ErrorList) {
	faults := faultsOf(others)
	for _, err := range errs {
		if faults[fault{err.Field, err.Origin}] {
			shared = append(shared, err)
		} else {
			alone = append(alone, err)
		}
	}
	return shared, alone
}

func (a *Answer) hasUnknownFields() bool {
	return slices.ContainsFunc(a.Warnings, func(w kubevet.Warning) bool { return w.Rule == decode.UnknownField })
}

// findings adds the errors as warnings that name the way.
func (o *oneWay) findings(e *load.Entry, add func(manifest.Position, report.Finding)) {
	if o == nil {
		return
	}
	o.answer.limitFindings()
	for _, err := range o.answer.errors {
		if err.Origin == "customResource.rulesSkipped" {
			continue
		}
		at, f := o.answer.errorFinding(e, err)
		f.Severity, f.Type, f.Message = report.Warning, "", "fails with "+string(o.way)+" apply: "+f.Message
		add(at, f)
	}
}
