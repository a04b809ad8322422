// Package common holds the rules of the core group that other groups apply too.
package common
