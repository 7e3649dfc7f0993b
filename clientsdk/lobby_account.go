package clientsdk

import (
	"context"
	"encoding/json"
	"fmt"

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

// ReadDocument is [Lobby.Documents] for one of the player's own, with its type.
func ReadDocument[T any](ctx context.Context, l *Lobby, document *sessioncore.Document[T]) (value T, err error) {
	documents, err := l.Documents(ctx, "", document.Name())
	if err != nil || len(documents) == 0 || documents[0].Json == "" {
		return value, err
	}
	if err := json.Unmarshal([]byte(documents[0].Json), &value); err != nil {
		return value, fmt.Errorf("document %s does not fit its type: %w", document.Name(), err)
	}
	return value, nil
}

// WriteDocument is [Lobby.PutDocument] with the document's type, whatever its version.
func WriteDocument[T any](ctx context.Context, l *Lobby, document *sessioncore.Document[T], value T) error {
	encoded, err := json.Marshal(value)
	if err == nil {
		_, err = l.PutDocument(ctx, document.Name(), string(encoded), nil)
	}
	return err
}

// LinkGuest gives this player the progress of the guest with a secret. This client must sign in with an IDToken or an
// AccessToken, and the guest must be in no queue or match. The secret is of no use afterwards, so forget it.
//
// If both have saved a document of one name and keep is unspecified, it fails with [sessioncore.CodeAlreadyExists] and
// changes nothing. Ask the player whose to keep, and call it again.
func (l *Lobby) LinkGuest(ctx context.Context, guestSecret string, keep tickhallv1.Keep) error {
	return l.call(ctx, "AccountService/LinkGuest", &tickhallv1.LinkGuestRequest{GuestSecret: guestSecret, Keep: keep}, &tickhallv1.LinkGuestResponse{})
}
