// Package common holds what the rules of several built-in groups share, and no
// kind of a user's needs: rules of the core group, and oddities of the server.
package common
