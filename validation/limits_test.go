package validation

import (
	"strings"
	"testing"
)

func TestTooManyErrorsEndThePass(t *testing.T) {
	for _, test := range []struct {
		errors     int
		value      string
		wantErrors int
		wantRule   string
	}{
		{100_000, "", 100_000, "bad"},
		{100_001, "", 1, "limit.errors"},
		{1000, strings.Repeat("x", 1<<20), 1, "limit.errors"},
		{2, "", 2, "bad"}, // the next pass starts afresh
	} {
		errs := Check(Request{}, func(c Cursor, _ *struct{}) {
			for i := range test.errors {
				c.Field("list").Index(i).Invalid("bad", test.value, "is bad")
			}
		}, nil)
		if len(errs) != test.wantErrors || errs[0].Origin != test.wantRule || errs[0].Field != "list[0]" || !strings.HasSuffix(errs[0].Detail, "is bad") {
			t.Errorf("%d errors: got %d, the first %s at %s", test.errors, len(errs), errs[0].Origin, errs[0].Field)
		}
	}
}

func TestARulesOwnPanicIsNotSwallowed(t *testing.T) {
	defer func() {
		if got := recover(); got != "mine" {
			t.Errorf("recovered %v", got)
		}
	}()
	Check(Request{}, func(Cursor, *struct{}) { panic("mine") }, nil)
}
