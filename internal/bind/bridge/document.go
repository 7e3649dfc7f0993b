package bridge

import (
	"context"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// DocumentsOptions says which saved data to read.
type DocumentsOptions struct {
	Account string   `json:"account" doc:"Another player's, for their public documents. The default is the player's own."`
	Names   []string `json:"names" doc:"The default is all that have content and that the player may read."`
}

// PutDocumentOptions replaces one of the player's documents.
type PutDocumentOptions struct {
	Name      string `json:"name" doc:"Of a document that the game lets its owner write."`
	JSON      string `json:"json" doc:"The content, of up to 16 KiB. Empty deletes the document."`
	IfVersion *int64 `json:"ifVersion" doc:"If it is set, the call fails with the code 10, aborted, unless the document still has this version."`
}

// DocumentList is the saved data that was read.
type DocumentList struct {
	Documents []*tickhallv1.Document `json:"documents" doc:"The json of each is its content."`
}

// MarshalJSON gives each document protobuf's JSON form.
func (l DocumentList) MarshalJSON() ([]byte, error) {
	return Encode(&tickhallv1.GetDocumentsResponse{Documents: l.Documents})
}

// Keep says whose document stays where a guest and an account both have one.
type Keep string

const (
	keepAccount Keep = "account"
	keepGuest   Keep = "guest"
)

// LinkGuestOptions names a guest whose progress the player takes.
type LinkGuestOptions struct {
	GuestSecret string `json:"guestSecret" doc:"That with which the guest was configured. It is of no use afterwards."`
	Keep        Keep   `json:"keep" doc:"Whose document stays where both have one. By default that fails with the code 6, already exists."`
}

func documents(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args DocumentsOptions) (DocumentList, error) {
	read, err := lobby.Documents(ctx, args.Account, args.Names...)
	return DocumentList{read}, err
}

func putDocument(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args PutDocumentOptions) (*tickhallv1.Document, error) {
	return lobby.PutDocument(ctx, args.Name, args.JSON, args.IfVersion)
}

func linkGuest(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args LinkGuestOptions) (None, error) {
	keep, known := map[Keep]tickhallv1.Keep{
		"": tickhallv1.Keep_KEEP_UNSPECIFIED, keepAccount: tickhallv1.Keep_KEEP_ACCOUNT, keepGuest: tickhallv1.Keep_KEEP_GUEST,
	}[args.Keep]
	if !known {
		return None{}, Fail(Invalid, "keep is %.40q; give account or guest, or leave it out", args.Keep)
	}
	return None{}, lobby.LinkGuest(ctx, args.GuestSecret, keep)
}
