package manifest

import (
	"strings"
	"testing"
)

// Each "# want" comment holds queries that must land on its line. A query is a
// path, with "=value" if the finding names one, or "?" if it asks for a field.
const located = `
metadata: # want metadata.namespace? metadata.uID roleRef.name=web
  name: web # want metadata.name=web
  labels:
    fine: a
    bad/key/: b # want metadata.labels=bad/key/
    other: bad! # want metadata.labels=bad!
  annotations:
    example.com/a.b: x # want metadata.annotations.example.com/a.b metadata.annotations[example.com/a.b]
    example.com/a: x # want metadata.annotations[example.com/a]
    "odd]key[": x # want metadata.annotations[odd]key[]
    on: x # want metadata.annotations[true]
data: {c: x}
stringData:
  a/b: x # want data[a/b]
spec: # want spec.persistentvolumesource spec.selector? spec.containers?
  clusterIP: None # want spec.clusterIPs[0]=None
  loadBalancerSourceRanges:
  - 10.0.0.0/8
  - nonsense # want spec.LoadBalancerSourceRanges[1] spec.LoadBalancerSourceRanges=nonsense
  taints:
  - key: a # want metadata.taints[0].key
  strategy:
    type: Odd # want spec.strategy.strategy.type
  resources:
    requests:
      storage: 0 # want spec.resources[storage] spec.resources.requests.storage
  requests:
  - name: gpu
    count: 0 # want spec.requests[0].exactly.count=0
  template:
    metadata:
      labels:
        app: -x # want spec.template.labels=-x
    spec:
      containers:
      - &base
        image: app # want spec.template.spec.containers[1].image
        resources:
          requests: # want spec.template.spec.containers[0].resources.requests
            memory: 1Gi
            cpu: 0.5 # want spec.template.spec.containers[0].resources.requests=500m spec.template.spec.containers[0].resources.requests[cpu]
          limits:
            gpu: 1 # want spec.template.spec.containers[0].resources.requests[gpu] spec.template.spec.resources.containers[0][gpu].limits
        volumeMounts:
        - subPath: fine # want spec.template.spec.containers[0].volumeMounts[0].name?
        - subPath: ../up # want spec.template.spec.containers[0].volumeMounts.subPath=../up
        name: app
      - <<: *base # want spec.template.spec.containers[1].livenessProbe.httpGet.port=0
        name: first
        name: last # want spec.template.spec.containers[1].name
`

func TestFindLandsOnTheLineToEdit(t *testing.T) {
	root, _, failure := (&Document{Text: located, Start: Position{1, 1}}).Parse()
	if failure != nil {
		t.Fatal(failure)
	}
	locator := NewLocator(root)
	for i, line := range strings.Split(located, "\n") {
		_, wants, _ := strings.Cut(line, "# want ")
		for want := range strings.FieldsSeq(wants) {
			var q Query
			q.Path, q.Value, q.HasValue = strings.Cut(want, "=")
			q.Path, q.Missing = strings.CutSuffix(q.Path, "?")
			if got := locator.Find(q).Position(); int(got.Line) != i+1 {
				t.Errorf("%s is on line %d, want %d", want, got.Line, i+1)
			}
		}
	}
}
