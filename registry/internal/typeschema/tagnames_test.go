package typeschema

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestNoTagIsIgnored(t *testing.T) {
	for tag, want := range map[reflect.StructTag]string{
		`rule:"self.matches('^\d+$')"`:   "tag rule cannot be read",
		`maxLength: "3"`:                 "tag maxLength cannot be read",
		`maxLength:3`:                    "tag maxLength cannot be read",
		`json:"a",maxLength:"3"`:         "tag maxLength cannot be read",
		`other: "x" default:"a"`:         "tag default cannot be read",
		`json: "a"`:                      "tag json cannot be read",
		`immutable`:                      "tag immutable cannot be read",
		`maxlength:"3"`:                  "maxlength is spelled maxLength",
		`maxLenght:"3"`:                  "maxLenght is spelled maxLength",
		`Maximum:"3"`:                    "Maximum is spelled maximum",
		`x-kubernetes-list-type:"set"`:   "is spelled listType",
		`multipleOf:"2"`:                 "multipleOf is not supported",
		`exclusiveMinimum:"0"`:           "exclusiveMinimum is not supported",
		`ruleMessage:"no"`:               "ruleMessage, and no rule",
		`rule:"true" rule:"self != 'a'"`: "tag rule twice",

		`json:"a" bson:"a" yaml:"a" protobuf_oneof:"a" validate:"oneof=a b,Maximum=3" enums:"a" min:"1" required:"true"`: "<nil>",
		`description:"a \"maxlength\": 3" pattern:"^\\d$" minLength:"1" maxLength:"3" example:"1"`:                       "<nil>",
	} {
		field := reflect.StructField{Name: "A", Type: reflect.TypeFor[string](), Tag: tag}
		if _, err := Describe(reflect.StructOf([]reflect.StructField{field}), nil); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", tag, err, want)
		}
	}
}
