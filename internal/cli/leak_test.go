package cli_test

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/internal/cli"
)

var damages = flag.Int("damages", 16, "how many damaged copies of each Secret are searched for a leak")

// The values that are planted. The first is a whole number of base64 groups long.
const (
	marker       = "zq7Xmarkerzq"
	numberMarker = "73519824"
)

var encodedMarker = base64.StdEncoding.EncodeToString([]byte(marker))

// leaked matches any part of a marker that is long enough to be recognised, in base64 and as bytes too.
var leaked = regexp.MustCompile(`(?i)zq7x|markerzq|3\.?519824|enE3W|122 113|7a7137`)

// anySignOfASecret fails to match where the damage has made a Secret into an object like any other.
var anySignOfASecret = regexp.MustCompile(`(?i)secret|secert|\b(string)?data`)

func indent(text string, spaces int) string {
	return regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(text, strings.Repeat(" ", spaces)+"$1")
}

// plantedSecrets returns manifests that have the markers in the values of a Secret, and nowhere else.
func plantedSecrets() []string {
	plant := strings.NewReplacer("TEXT", marker, "NUMBER", numberMarker, "BASE64", encodedMarker).Replace
	const header = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n"
	block := plant(header + `data:
  token: BASE64
stringData:
  password: TEXT
  pin: "NUMBER"
  phrase: some TEXT words
  app.yaml: |
    user: TEXT
    TEXT: NUMBER
    url=https://u:TEXT@db
`)
	flow := plant("{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {token: BASE64}, stringData: {password: TEXT, pin: 'NUMBER'}}\n")
	oneLine := plant(`{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "data": {"token": "BASE64"}, "stringData": {"password": "a\nTEXT"}}`)
	const refused = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "Bad"}}`
	return []string{
		block, flow, oneLine,
		plant("apiVersion: v1\ndata:\n  token: BASE64\n  tls.key: |\n    BASE64\n    BASE64\nkind: Secret\nmetadata:\n  name: db\ntype: kubernetes.io/tls\n"),
		plant(header + "stringData: {password: TEXT, other: NUMBER}\nimmutable: true\n"),
		plant(header + "stringData:\n  all.yaml: |\n    a: b\n    ---\n    apiVersion: v1\n    kind: Service\n    metadata: {name: TEXT}\n    spec: {type: TEXT}\n"),
		plant("apiVersion: v1\ndata:\n  all.yaml: |\n---\n    apiVersion: v1\n    kind: Service\n    metadata: {name: TEXT}\nkind: Secret\nmetadata: {name: db}\n"),
		plant("apiVersion: v1\nkind: Secret\nstringData:\n  password: &p TEXT!\nmetadata:\n  name: *p\n  labels: {a: *p}\n"),
		header + "  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n      " + oneLine + "\n  uid: u\n",
		"apiVersion: v1\nkind: List\nitems:\n- " + strings.TrimSpace(indent(block, 2)) + "\n- " + refused + "\n",
		plant("apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: db}\n  data: {token: BASE64}\n"),
		plant("apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: &p TEXT}}\n- apiVersion: v1\n  kind: Service\n  metadata: {name: web}\n  spec:\n    type: *p\n"),
		`{"apiVersion": "v1", "kind": "List", "items": [` + refused + ", " + oneLine + ", " + refused + "]}",
		`{"apiVersion": "v1", "kind": "List", "items": [` + strings.Replace(oneLine, `a\n`, "\n---\n# a comment\n---\n", 1) + ", " + refused + "]}",
		refused + " " + oneLine + " " + refused,
		"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: manifests\ndata:\n  secret.yaml: |\n" + indent(block, 4),
		"apiVersion: apps/v1\nkind: ControllerRevision\nmetadata:\n  name: held\nrevision: 1\ndata:\n  object:\n" + indent(block, 4),
		"apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n  - name: app\n    image: app\n    args: '" + oneLine + "'\n",
	}
}

// damage makes one of the slips that people make in a file.
func damage(random *rand.Rand, text string) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	replaceOne := func(pattern, with string) string {
		found := regexp.MustCompile(pattern).FindAllStringIndex(text, -1)
		if found == nil {
			return text
		}
		at := found[random.IntN(len(found))]
		return text[:at[0]] + strings.ReplaceAll(with, "$0", text[at[0]:at[1]]) + text[at[1]:]
	}
	values := marker + "|" + encodedMarker + "|" + numberMarker
	switch random.IntN(10) {
	case 0:
		return replaceOne(`: `, pick(":", "=", " ", ": : ", ":\n", ", "))
	case 1:
		return replaceOne(`(?m)^ {1,4}`, pick("", " ", "  ", "\t", "$0  ", "- "))
	case 2:
		return replaceOne(`\n`, pick("\n---\n", "\n...\n", " ", "\n  ", "\n--- "))
	case 3:
		return replaceOne(`Secret\b`, pick("secret", "Secrets", "Secert", "SECRET", "Sekrit", "Opaque", "", "[Secret]"))
	case 4:
		return replaceOne(`kind|stringData|\bdata|apiVersion|metadata`, pick("knd", "Kind", "stringdata", "Data", "spec", "$0s"))
	case 5:
		return replaceOne(values, pick("*", "&", "!", "!!", "!!int ", "!!binary ", "@", "%", "x,", "x: ", "? ", "{{ ", "\\", "\xff", "- ", "<<: ")+"$0")
	case 6:
		return replaceOne(values, pick("[$0]", "{$0}", "{$0: 1}", "{{ $0 }}", "$0: $0", "$0!", "$0\n$0", "$0, $0, $0", "{[$0]: 1}"))
	case 7:
		return replaceOne(`["'{}\[\],|]`, pick("", "$0$0"))
	case 8:
		return replaceOne(`(?m)^.*\n`, pick("", "$0$0"))
	default:
		return text[:len(text)-random.IntN(len(text)/3+1)]
	}
}

// run returns all that a command prints, or only its standard error.
func run(stdin string, withStdout bool, args ...string) string {
	var stdout, stderr strings.Builder
	cli.Run(args, strings.NewReader(stdin), &stdout, &stderr)
	if !withStdout {
		return stderr.String()
	}
	return stdout.String() + stderr.String()
}

// reviewed sends a manifest as each part of each kind of request, and returns the answers without their objects.
func reviewed(t *testing.T, text, sound string) string {
	t.Helper()
	object, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		object = []byte(strings.ReplaceAll(text, "\n", " "))
	}
	old, _ := yaml.YAMLToJSON([]byte(sound))
	requests := fmt.Sprintf(`{"object": %s}
{"operation": "UPDATE", "object": %[1]s, "oldObject": %[2]s}
{"operation": "UPDATE", "object": %[2]s, "oldObject": %[1]s}
{"operation": "PATCH", "patchType": "json", "oldObject": %[2]s, "patch": [{"op": "test", "path": "", "value": %[1]s}]}
{"operation": "PATCH", "patchType": "json", "oldObject": %[1]s, "patch": [{"op": "copy", "from": "/data/token", "path": "/metadata/labels"}]}
{"operation": "PATCH", "patchType": "json", "oldObject": %[1]s, "patch": [{"op": "add", "path": "/metadata/finalizers", "value": []}, {"op": "move", "from": "/data/token", "path": "/metadata/finalizers/-"}]}
{"operation": "PATCH", "patchType": "strategic", "oldObject": %[1]s, "object": {"data": {"$patch": "x"}}}
`, object, old)
	for _, patchType := range []string{"strategic", "merge", "apply"} {
		requests += fmt.Sprintf(`{"operation": "PATCH", "patchType": %q, "object": %s, "oldObject": %s}`+"\n", patchType, object, old)
	}
	var answers strings.Builder
	for line := range strings.Lines(run(requests, true, "review")) {
		var answer map[string]any
		if err := json.Unmarshal([]byte(line), &answer); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		delete(answer, "object")
		fmt.Fprintln(&answers, answer)
	}
	return answers.String()
}

func TestNoOutputShowsASecretsValue(t *testing.T) {
	t.Chdir(t.TempDir())
	cli.AsOnATerminal(t)
	for i, sound := range plantedSecrets() {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		for n := range *damages {
			text := sound
			for range min(n, 1+n%2) {
				text = damage(random, text)
			}
			if !anySignOfASecret.MatchString(text) {
				continue
			}
			for name, content := range map[string]string{"sound.yaml": sound, "damaged.yaml": text} {
				if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			outputs := map[string]string{}
			if !strings.Contains(sound, "---") && !strings.Contains(sound, "*p") { // JSON shows neither a cut nor an alias
				outputs["review"] = reviewed(t, text, sound)
			}
			for _, command := range []string{
				"check damaged.yaml", "check --verbose --validate warn .", "check -o " + []string{"json", "junit", "sarif", "github"}[n%4] + " damaged.yaml",
				"check --old damaged.yaml sound.yaml", "check --old sound.yaml damaged.yaml", "check --crds damaged.yaml sound.yaml",
				"render --diff --validate ignore damaged.yaml", "render --diff --old damaged.yaml sound.yaml", "openapi --lint damaged.yaml",
				"render damaged.yaml", "convert --to v1 damaged.yaml",
			} {
				args := strings.Fields(command)
				printsObjects := args[0] == "convert" || args[0] == "render" && !slices.Contains(args, "--diff")
				outputs[command] = run("", !printsObjects, args...)
			}
			for command, output := range outputs {
				if line := leaked.FindStringIndex(output); line != nil {
					t.Errorf("%s shows a value of\n%s\nin: %s", command, text, output[strings.LastIndexByte(output[:line[0]], '\n')+1:line[1]])
					break
				}
			}
		}
	}
}

func TestFindingsStayUseful(t *testing.T) {
	cli.AsOnATerminal(t)
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: shop}\n"
	const service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  type: Odd\n"
	for manifest, wants := range map[string][]string{
		secret + "data:\n  api-key: it must be a string!\n":    {"stdin:5:12: error: Secret shop/db: data[api-key]: must be a string in base64"},
		secret + "stringData: {password:x}\n":                  {"stdin:4:14: error: Secret shop/db: data[(hidden)]: "},
		secret + "strngData: {a: b}\n":                         {"strngData: ", `"stringData"`},
		secret + "type: kubernetes.io/tls\n":                   {"data[tls.crt]: a Secret of type kubernetes.io/tls needs this key"},
		secret + "stringData: {a: '4'}\nstringData: {}\n":      {`"stringData" on line 4 and line 5`},
		secret + "---\n" + service:                             {`"Odd"`, "|   type: Odd"},
		service + "data: {}\n":                                 {"spec.type: "},
		service + "  ports: a: b\n":                            {"|   ports: a: b"},
		service + "  from: {kind: Secret, name: db, key: a}\n": {`"Odd"`, "|   type: Odd"},
		"apiVersion: v1\nkind: List\nitems:\n-\n" + indent(secret+"data: {a: YQ==}\n", 2) + "-\n" + indent(service, 2): {`"Odd"`, "|     type: Odd"},
	} {
		output := run(manifest, true, "check", "-")
		for _, want := range wants {
			if !strings.Contains(output, want) {
				t.Errorf("%s\ngives\n%s\nwhich lacks %s", manifest, output, want)
			}
		}
	}
}

func TestSecretsInOddPlacesStayHidden(t *testing.T) {
	cli.AsOnATerminal(t)
	const pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n  - name: app\n    args: |\n"
	const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n"
	for _, text := range []string{
		pod + indent("apiVersion: v1\nknd: Secret\ndata: {p: TEXT}\n", 6),
		"apiVersion: v1\nkind: List\nitems:\n-\n" + indent(configMap+"data: {}\n", 2) + "- apiVersion: v1\n  knd: Secret\n  data:\n    p: @TEXT\n",
		"apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  config: |\n---\napiVersion: v1\nkind: Config\ntoken: a: TEXT\n",
		"apiVersion: v1\nkind: List\nitems:\n-\n" + indent(configMap, 2) + "- apiVersion: v1\n  knd: Scrt\n  data:\n    p: @TEXT\n",
		"apiVersion: v1\nknd: Secret\nmetadata:\n  ownerReferences: [{kind: ConfigMap}]\ndata:\n  p: a: TEXT\n",
		"apiVersion: v1\nkind: Secretsss\nmetadata: {name: db}\nstringDta:\n  p: a: TEXT\n",
		"apiVersion: core.k8s.io/v1\nkind: Scrt\nmetadata: {name: db}\ndata: {p: TEXT, p: TEXT}\n---\n]\n",
		"apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  a: |-\n    user: x\n  TEXT: 12\n",
		configMap + "...\ndata: {p: TEXT}\napiVersion: v1\nkind: Secret\n",
		"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nmetadata: {}\nsecretGenerator:\n- literals:\n  - \"password=TEXT\n",
	} {
		if output := run(strings.ReplaceAll(text, "TEXT", marker), true, "check", "-"); leaked.MatchString(output) || !strings.Contains(output, "stdin:") {
			t.Errorf("%s\ngives\n%s", text, output)
		}
	}
	request := `{"object": {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"password ` + marker + `": "x"}}}`
	if output := run(request, true, "review"); leaked.MatchString(output) || !strings.Contains(output, "422") {
		t.Errorf("review gives %s", output)
	}
}
