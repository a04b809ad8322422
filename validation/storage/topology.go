package storage

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

func topologies(c Cursor, terms []corev1.TopologySelectorTerm) {
	var meanings Seen[string]
	for i := range terms {
		c, expressions := c.Index(i).Field("matchLabelExpressions"), terms[i].MatchLabelExpressions
		var keys Seen[string]
		for j := range expressions {
			topologyExpression(c.Index(j), &expressions[j])
			keys.Unique(c.Index(j).Field("key"), expressions[j].Key)
		}
		if len(expressions) == 0 {
			c.Duplicate("storageClass.emptyTopology", Omitted, "needs at least one expression") // the server's type of error
		} else if len(terms) > 1 && !meanings.Add(topologyMeaning(expressions)) {
			c.Duplicate("storageClass.topologyTwice", Omitted, "an earlier term selects the same nodes; remove one")
		}
	}
}

func topologyExpression(c Cursor, expression *corev1.TopologySelectorLabelRequirement) {
	Is(c.Field("key"), expression.Key, LabelKey)
	NotEmpty(c.Field("values"), len(expression.Values))
	var values Seen[string]
	for i, value := range expression.Values {
		values.Unique(c.Field("values").Index(i), value)
	}
}

// topologyMeaning is the same for terms that differ only in order and repetition.
func topologyMeaning(expressions []corev1.TopologySelectorLabelRequirement) string {
	sets := map[string][]string{}
	for _, expression := range expressions {
		sets[expression.Key] = slices.Compact(slices.Sorted(slices.Values(expression.Values)))
	}
	return fmt.Sprintf("%q", sets) // which sorts the keys
}
