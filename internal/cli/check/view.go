package check

import (
	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
)

// call returns the options of a write of an entry's object. A caller may append to them.
func (c *Checker) call(*kubevet.Cluster, *load.Entry) []kubevet.Option { return c.common }
