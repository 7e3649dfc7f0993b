// Package saved is what the engine, a session process and the lobby agree on about saved data.
//
// A change is settled by optimistic concurrency. Its job reads the documents, runs the game's code on them, and sends
// the outcome as an [Attempt]. The store takes that if the versions still hold and the change's key is new, and otherwise
// answers with what it has. So the game's code never runs inside a database's transaction, and the lobby knows none of it.
package saved

import (
	"context"
	"fmt"
	"strings"
)

const (
	// MaxBytes limits a document.
	MaxBytes = 64 << 10
	// MaxDocuments limits the documents with content that one account has in one game.
	MaxDocuments = 32
)

// Store is where a match's saved data is kept. Each request is safe to repeat.
type Store interface {
	// Exchange waits while the store is away. It fails only once ctx has ended.
	Exchange(ctx context.Context, request *Request) (*Response, error)
}

type storeKey struct{}

// With lends a store to the jobs that run under a context.
func With(ctx context.Context, store Store) context.Context {
	return context.WithValue(ctx, storeKey{}, store)
}

// From returns the store that [With] lent, or nil.
func From(ctx context.Context) Store {
	store, _ := ctx.Value(storeKey{}).(Store)
	return store
}

// CheckName checks a document's name.
func CheckName(name string) error {
	// A regular expression would add its package to every game's client.
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-"
	if name == "" || len(name) > 64 || strings.Trim(name, allowed) != "" {
		return fmt.Errorf("%.80q cannot name a document; use up to 64 letters, digits, dots, dashes and underscores", name)
	}
	return nil
}

// Find returns a document from a list. One that is not there has version 0.
func Find(documents []*Document, account, name string) *Document {
	for _, d := range documents {
		if d.Account == account && d.Name == name {
			return d
		}
	}
	return &Document{Account: account, Name: name}
}
