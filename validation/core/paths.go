package core

import (
	"strings"

	. "github.com/kubevet/kubevet/validation"
)

// relativePath checks that a path stays below the directory that it starts in.
func relativePath(c Cursor, path string) {
	if strings.HasPrefix(path, "/") {
		c.Invalid("path.relative", path, "has to be relative; leave out the leading '/'")
	}
	descendingPath(c, path)
}

// descendingPath checks that no element of a path leads up.
func descendingPath(c Cursor, path string) {
	for element := range strings.SplitSeq(path, "/") {
		if element == ".." {
			c.Invalid("path.descending", path, "cannot lead up; write it without '..'")
			return
		}
	}
}

// volumeFilePath checks the path of a file that the kubelet writes into a volume.
func volumeFilePath(c Cursor, path string) {
	if !Required(c, path) {
		return
	}
	relativePath(c, path)
	if strings.HasPrefix(path, "..") && !strings.HasPrefix(path, "../") {
		c.Invalid("path.reserved", path, "names that start with '..' are kept for the kubelet's own files")
	}
}
