package sessioncore

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/base/saved"
)

// maxDocumentTypes bounds what a seat holds, and leaves the studio's backend room for documents of its own.
const maxDocumentTypes = 16

// Document is a kind of saved data: a T that each account keeps from match to match, as JSON. It starts as the zero T.
// A match reads its players' with [Document.Get], and alters them with a [Change]. docs/backend/store.md has the rest.
//
// Where there is no store, as in a match that a player hosts, every player starts with the zero T, and changes last
// until the match ends.
type Document[T any] struct{ key }

// NewDocument returns the handle of a document. What is saved goes by this name, so keep it from version to version.
func NewDocument[T any](name string) *Document[T] { return &Document[T]{key{name}} }

// Name returns the name that the document was declared with.
func (d *Document[T]) Name() string { return d.name }

// DocumentRules say what players may do with a document through the lobby. By default they cannot even read it.
type DocumentRules[T any] struct {
	// OwnerReads lets a player read their own.
	OwnerReads bool
	// OwnerWrites lets a player read and replace their own, with any JSON at all. Check what it holds before you use it.
	OwnerWrites bool
	// Public lets every player read everybody's.
	Public bool
	// Changed runs inside a tick when a seat gets the document, and whenever a change brings it a newer one.
	Changed func(server *Authority, player PlayerID, value T)
}

// documentType is a compiled [Document].
type documentType struct {
	*key
	rule    *saved.Rule
	changed func(server *Authority, player PlayerID)
}

func (d *Document[T]) declare(g *Game) error { return d.With(DocumentRules[T]{}).declare(g) }

// With gives the document its rules, for [Rules.Parts].
func (d *Document[T]) With(rules DocumentRules[T]) Part {
	return partFunc(func(g *Game) error {
		if err := saved.CheckName(d.name); err != nil {
			return err
		}
		if _, err := json.Marshal(new(T)); err != nil {
			return fmt.Errorf("document %s: it is saved as JSON: %w", d.name, err)
		}
		if len(g.documents) == maxDocumentTypes {
			return fmt.Errorf("document %s: a game can have %d documents: make fields of some", d.name, maxDocumentTypes)
		}
		if len(g.documents) == 0 {
			declareLoad(g)
		}
		g.documents = append(g.documents, &documentType{
			key: &d.key,
			rule: &saved.Rule{
				Name: d.name, OwnerReads: rules.OwnerReads || rules.OwnerWrites || rules.Public, OwnerWrites: rules.OwnerWrites, Public: rules.Public,
			},
			changed: func(server *Authority, player PlayerID) {
				if rules.Changed == nil {
					return
				}
				if value, ok := d.Get(server, player); ok {
					rules.Changed(server, player, value)
				}
			},
		})
		return g.claim("document", d.name)
	})
}

// Get returns the match's copy of a player's document. It decodes JSON, so keep what every tick needs in an entity or a state.
//
// [Rules.Join] waits for the copy, for up to 5 s from when the seat was given. If the store is away for longer, the
// match goes on, and ok is false until the copy comes. It is also false if the player has no seat, or if what is saved
// does not fit a T.
func (d *Document[T]) Get(server *Authority, player PlayerID) (value T, ok bool) {
	lookup(server.game.documents, &d.key)
	seat := server.server.seat(player)
	if seat == nil || seat.saved.GetState() != saved.Copy_STATE_LOADED {
		return value, false
	}
	decoded, err := decodeDocument[T](saved.Find(seat.saved.Documents, seat.holder().name(), d.name).Body)
	if err != nil {
		return value, false
	}
	return *decoded, true
}

// Edit returns a player's document as the store has it, for reading and altering during [ChangeRules.Apply].
// The player must be one of those whom the change was started for.
func (d *Document[T]) Edit(tx *Transaction, player PlayerID) *T {
	lookup(tx.game.documents, &d.key)
	stored := saved.Find(tx.stored, tx.holderOf(player).name(), d.name)
	for _, earlier := range tx.edits {
		if earlier.stored.Account == stored.Account && earlier.stored.Name == d.name {
			return earlier.value.(*T)
		}
	}
	value, err := decodeDocument[T](stored.Body)
	if err != nil {
		panic(fmt.Errorf("player %d's document %s does not fit its type: %w", player, d.name, err))
	}
	before, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	tx.edits = append(tx.edits, documentEdit{stored, before, value})
	return value
}

func decodeDocument[T any](body []byte) (*T, error) {
	value := new(T)
	if len(body) == 0 {
		return value, nil
	}
	return value, json.Unmarshal(body, value)
}

// documentEdit is a document that a change has used.
type documentEdit struct {
	stored *saved.Document
	// before is the stored document as this build encodes it.
	before []byte
	value  any
}

// outcome returns the document for an attempt. It has no body if the change has only read it.
func (e documentEdit) outcome() (*saved.Document, error) {
	outcome := &saved.Document{Account: e.stored.Account, Name: e.stored.Name, Version: e.stored.Version}
	after, err := json.Marshal(e.value)
	if err != nil || bytes.Equal(after, e.before) {
		return outcome, err
	}
	if !utf8.Valid(after) {
		return nil, fmt.Errorf("document %s is not UTF-8: mend the raw JSON in it", e.stored.Name)
	}
	outcome.Body, err = saved.KeepUnknownFields(e.stored.Body, e.before, after)
	if len(outcome.Body) > saved.MaxBytes {
		return nil, fmt.Errorf("document %s would have %d bytes of JSON, and can have %d: keep less in it", e.stored.Name, len(outcome.Body), saved.MaxBytes)
	}
	return outcome, err
}
