package bridge

import (
	"context"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// DocumentChoice says which saved data to read.
type DocumentChoice struct {
	Account string   `json:"account" doc:"Another player's, for their public documents. The default is the player's own."`
	Names   []string `json:"names" doc:"The default is all that have content and that the player may read."`
}

// DocumentContent replaces one of the player's documents.
type DocumentContent struct {
	Name         string `json:"name" doc:"Of a document that the game lets its owner write."`
	Text         string `json:"text" doc:"JSON, of up to 16 KiB. Empty deletes the document."`
	CheckVersion bool   `json:"checkVersion" doc:"Fail with the code 10, aborted, unless the document still has the version."`
	Version      int    `json:"version" doc:"That which was read, for checkVersion."`
}

// GuestLink names a guest whose progress the player takes.
type GuestLink struct {
	GuestSecret string `json:"guestSecret" doc:"That with which the guest was configured. It is of no use afterwards."`
	Keep        string `json:"keep" doc:"account or guest: whose document stays where both have one. If it is empty, that fails with the code 6, already exists."`
}

func documents(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args DocumentChoice) (*tickhallv1.GetDocumentsResponse, error) {
	read, err := lobby.Documents(ctx, args.Account, args.Names...)
	return &tickhallv1.GetDocumentsResponse{Documents: read}, err
}

func putDocument(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args DocumentContent) (*tickhallv1.Document, error) {
	var ifVersion *int64
	if args.CheckVersion {
		ifVersion = new(int64(args.Version))
	}
	return lobby.PutDocument(ctx, args.Name, args.Text, ifVersion)
}

func linkGuest(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args GuestLink) (None, error) {
	keep, known := map[string]tickhallv1.Keep{
		"": tickhallv1.Keep_KEEP_UNSPECIFIED, "account": tickhallv1.Keep_KEEP_ACCOUNT, "guest": tickhallv1.Keep_KEEP_GUEST,
	}[args.Keep]
	if !known {
		return None{}, Fail(Invalid, "keep is %.40q; give account or guest, or leave it out", args.Keep)
	}
	return None{}, lobby.LinkGuest(ctx, args.GuestSecret, keep)
}
