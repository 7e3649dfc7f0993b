package clientsdk

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/tickhall/tickhall/internal/base/saved"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Documents reads saved data: the player's own if account is empty, or else another's public documents. With no names it
// returns all that have content and that the player may read. Naming one that the game does not show fails with
// [sessioncore.CodePermissionDenied], and a lobby with no store fails with [sessioncore.CodeFailedPrecondition].
func (l *Lobby) Documents(ctx context.Context, account string, names ...string) ([]*tickhallv1.Document, error) {
	var response tickhallv1.GetDocumentsResponse
	err := l.call(ctx, "AccountService/GetDocuments", &tickhallv1.GetDocumentsRequest{Game: l.cfg.Game, Account: account, Names: names}, &response)
	return response.Documents, err
}

// PutDocument replaces a document that the game lets its owner write, with JSON of up to 16 KiB. An empty text deletes it.
// Unless ifVersion is nil, it fails with [sessioncore.CodeAborted] if the document no longer has that version.
func (l *Lobby) PutDocument(ctx context.Context, name, text string, ifVersion *int64) (*tickhallv1.Document, error) {
	var response tickhallv1.PutDocumentResponse
	err := l.call(ctx, "AccountService/PutDocument", &tickhallv1.PutDocumentRequest{Game: l.cfg.Game, Name: name, Json: text, IfVersion: ifVersion}, &response)
	return response.Document, err
}

// GetDocument is [Lobby.Documents] for one document, with its type.
func GetDocument[T any](ctx context.Context, l *Lobby, document *sessioncore.Document[T], account string) (value T, err error) {
	stored, err := l.document(ctx, account, document.Name())
	if err != nil || stored.GetJson() == "" {
		return value, err
	}
	if err := json.Unmarshal([]byte(stored.Json), &value); err != nil {
		return value, fmt.Errorf("document %s does not fit its type: %w", document.Name(), err)
	}
	return value, nil
}

// PutDocument is [Lobby.PutDocument] with the document's type. It keeps the fields that a later version of the game has
// saved and T lacks. For that it reads first, and it fails with [sessioncore.CodeAborted] if somebody writes in between.
func PutDocument[T any](ctx context.Context, l *Lobby, document *sessioncore.Document[T], value T) error {
	stored, err := l.document(ctx, "", document.Name())
	if err != nil {
		return err
	}
	text, err := overwrite([]byte(stored.GetJson()), value)
	if err == nil {
		_, err = l.PutDocument(ctx, document.Name(), string(text), new(stored.GetVersion()))
	}
	return err
}

// overwrite returns a value's JSON, with the fields of the stored JSON that its type lacks.
func overwrite[T any](stored []byte, value T) ([]byte, error) {
	var known T
	_ = json.Unmarshal(stored, &known) // what does not fit is overwritten
	before, errBefore := json.Marshal(known)
	after, errAfter := json.Marshal(value)
	if err := cmp.Or(errAfter, errBefore); err != nil {
		return nil, err
	}
	return saved.KeepUnknownFields(stored, before, after)
}

func (l *Lobby) document(ctx context.Context, account, name string) (*tickhallv1.Document, error) {
	documents, err := l.Documents(ctx, account, name)
	if len(documents) == 0 {
		return nil, err
	}
	return documents[0], err
}

// LinkGuest gives this player the progress of the guest with a secret. This client must sign in with an IDToken or an
// AccessToken, and the guest must be in no queue or match. The secret is of no use afterwards, so forget it.
//
// If both have saved a document of one name and keep is unspecified, it fails with [sessioncore.CodeAlreadyExists] and
// changes nothing. Ask the player whose to keep, and call it again.
func (l *Lobby) LinkGuest(ctx context.Context, guestSecret string, keep tickhallv1.Keep) error {
	return l.call(ctx, "AccountService/LinkGuest", &tickhallv1.LinkGuestRequest{GuestSecret: guestSecret, Keep: keep}, &tickhallv1.LinkGuestResponse{})
}
