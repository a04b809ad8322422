// Package protosize tells quickly that an object is far too small to matter to
// etcd. Its exact size in protobuf would cost an eighth of a create.
package protosize
