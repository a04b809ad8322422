package apiserver

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func object(t *testing.T, text string) Object {
	t.Helper()
	var obj Object
	if err := Unmarshal([]byte(text), &obj); err != nil {
		t.Fatal(err)
	}
	return obj
}

func TestAnswerMasksOnlyWhatTheServerChose(t *testing.T) {
	sent := object(t, `{"metadata":{"generateName":"web-"},"spec":{"clusterIP":"10.96.0.9","ports":[{"nodePort":30001},{"port":80}]}}`)
	body := strings.ReplaceAll(`{"kind":"Service",
		"metadata":{"name":"web-abcde","uid":"1234","resourceVersion":"7","creationTimestamp":"NOW","deletionTimestamp":"2020-01-02T03:04:05Z"},
		"spec":{"clusterIPs":["10.96.0.9","fd00::1"],"ports":[{"nodePort":30001},{"nodePort":30002}]}}`, "NOW", time.Now().Format(time.RFC3339))
	want := object(t, `{"kind":"Service",
		"metadata":{"name":"<any>","uid":"<any>","creationTimestamp":"<any>","deletionTimestamp":"2020-01-02T03:04:05Z"},
		"spec":{"clusterIPs":["10.96.0.9","<any>"],"ports":[{"nodePort":30001},{"nodePort":"<any>"}]}}`)

	got, err := answer(Request{Object: sent}, Reply{Code: 201, Body: []byte(body)})
	if err != nil || !got.Allowed || !reflect.DeepEqual(got.Object, want) {
		t.Errorf("got %v, %v; want the object %v", got, err, want)
	}
}

func TestAnswerToRefusals(t *testing.T) {
	for body, want := range map[string]Answer{
		`{"message":"all","details":{"causes":[{"reason":"FieldValueRequired","field":"spec","message":"one"}]}}`: {
			Code: 422, Errors: []Cause{{Type: "FieldValueRequired", Field: "spec", Detail: "one"}},
		},
		`{"message":"no causes"}`: {Code: 422, Message: "no causes"},
		`plain text`:              {Code: 500, Message: "plain text"},
	} {
		if got, err := answer(Request{}, Reply{Code: want.Code, Body: []byte(body)}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", body, got, err, want)
		}
	}
}
