package redact

import (
	"slices"
	"strings"
)

// headerFields are the fields of a Secret that are not meant for its values.
var headerFields = []string{"apiVersion", "kind", "metadata", "type", "immutable"}

// fields are those of a Secret and its metadata, and those that people give a Secret by mistake.
var fields = append(strings.Fields(`
	data stringData spec status items
	name generateName namespace selfLink uid resourceVersion generation creationTimestamp deletionTimestamp
	deletionGracePeriodSeconds labels annotations finalizers ownerReferences controller blockOwnerDeletion
	managedFields manager operation time fieldsType fieldsV1 subresource`), headerFields...)

// known has those, and the other texts that Kubernetes or kubevet itself gives a meaning.
var known = setOf(fields, []string{": "}, strings.Fields(`
	v1 Secret Opaque default <nil>
	tls.crt tls.key .dockercfg .dockerconfigjson ssh-privatekey username password
	kubernetes.io/service-account.name kubectl.kubernetes.io/last-applied-configuration
	object oldObject patch patchType release featureGates runtimeConfig definitions fieldManager force stored admission`))

// prose has the common words of kubevet's messages. One that stands alone is shown
// even if a Secret has it somewhere in a value, as a config file or a comment will.
// A word that is missing here can only make a message harder to read.
var prose = setOf(strings.Fields(`
	a above add after again alias all allowed allows an anchor and annotation any applied apply are as at bare base64 be
	because before below block boolean both but by byte bytes can cannot certificate change changed character characters
	check checked close closed colon come comment comments context could decode did digit digits do document documents
	does dot dropped duplicate each empty end ends error expected false field fields file find first follows for found
	from has have here hold how if ignores in indentation indented integer into invalid is it item its json keep key
	keys kubectl kubernetes kubevet label last later letter letters level levels like limit line lines list lists looks
	lower-case manifest map mapping mappings may mean meant merge mib missing more most must needs nested never no none
	not null number objects of off on one only or other out over pair pem piece private put quote quotes read reads
	refuses remove replaces request required rest same save scalar sends separator server server's set several should single size
	so space spaces split start starts stored stray stream string tab tabs takes template text than that the them there
	they this to token too top true two unknown unrendered up use utf-8 valid value values variable was what when where
	which whichever will wins with without yaml you`))

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, text := range slices.Concat(lists...) {
		set[text] = true
	}
	return set
}
