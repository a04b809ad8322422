package rest

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apitypes "k8s.io/apimachinery/pkg/types"
	apiuuid "k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Each function here stands in for a slower one of apimachinery.

func TestRandomUIDIsLikeNewUUID(t *testing.T) {
	model, seen := uuid.MustParse(string(apiuuid.NewUUID())), map[apitypes.UID]bool{}
	for range 1000 {
		uid := randomUID()
		id := uuid.MustParse(string(uid))
		if id.String() != string(uid) || id.Version() != model.Version() || id.Variant() != model.Variant() || seen[uid] {
			t.Fatalf("%s is a repeat, or unlike %s", uid, model)
		}
		seen[uid] = true
	}
}

func BenchmarkUID(b *testing.B) {
	for name, newUID := range map[string]func() apitypes.UID{"kubevet": randomUID, "apimachinery": apiuuid.NewUUID} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				newUID()
			}
		})
	}
}

var deployments = schema.GroupKind{Group: "apps", Kind: "Deployment"}

// errorsAt returns n errors, spread over a number of places.
func errorsAt(n, places int) (errs field.ErrorList) {
	for i := range n {
		errs = append(errs, field.Invalid(field.NewPath("ports").Index(i%places), "a b", "has to be a name"))
	}
	return errs
}

func TestInvalidEqualsNewInvalid(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {2, 1}, {2, 2}, {7, 3}, {100, 100}} {
		errs := errorsAt(size[0], size[1])
		if diff := cmp.Diff(apierrors.NewInvalid(deployments, "web", errs).Status(), invalid(deployments, "web", errs).Status.ErrStatus); diff != "" {
			t.Errorf("%d errors in %d places:\n%s", size[0], size[1], diff)
		}
	}
}

func BenchmarkInvalid(b *testing.B) {
	for _, n := range []int{2, 100} {
		errs := errorsAt(n, n)
		b.Run(fmt.Sprint("kubevet/", n), func(b *testing.B) {
			for b.Loop() {
				_ = invalid(deployments, "web", errs)
			}
		})
		b.Run(fmt.Sprint("apimachinery/", n), func(b *testing.B) {
			for b.Loop() {
				_ = apierrors.NewInvalid(deployments, "web", errs)
			}
		})
	}
}
