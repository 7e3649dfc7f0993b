package lobby

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/store"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// maxPlayerDocumentBytes fits a player's request, also once JSON has quoted it.
	maxPlayerDocumentBytes = 16 << 10
	maxWrites              = 32
)

var errGuestLinked = refuse(codes.FailedPrecondition, "this guest's progress has moved to an account; sign in with that, or use a new guest secret")

func (s accountAPI) GetDocuments(ctx context.Context, r *tickhallv1.GetDocumentsRequest) (*tickhallv1.GetDocumentsResponse, error) {
	self := caller(ctx).Account
	owner := cmp.Or(r.Account, self)
	if err := checkRead(r.Game, owner, r.Names); err != nil {
		return nil, err
	}
	rules, err := s.documentRules(ctx, r.Game)
	if err != nil {
		return nil, err
	}
	readable := func(name string) bool { return rules[name].GetPublic() || owner == self && rules[name].GetOwnerReads() }
	for _, name := range r.Names {
		if !readable(name) {
			return nil, refuse(codes.PermissionDenied, "%s does not let this player read that document, %s; "+
				"set OwnerReads or Public in its DocumentRules", r.Game, name)
		}
	}
	var documents []*tickhallv1.Document
	err = s.readStore(ctx, func(tx *store.Tx) (err error) {
		if err := checkNotLinked(tx, self); err != nil {
			return err
		}
		documents, err = readDocuments(tx, r.Game, owner, r.Names)
		return err
	})
	documents = slices.DeleteFunc(documents, func(d *tickhallv1.Document) bool { return !readable(d.Name) })
	return &tickhallv1.GetDocumentsResponse{Documents: documents}, err
}

func (s accountAPI) PutDocument(ctx context.Context, r *tickhallv1.PutDocumentRequest) (*tickhallv1.PutDocumentResponse, error) {
	write := &tickhallv1.DocumentWrite{Account: caller(ctx).Account, Name: r.Name, Json: r.Json, IfVersion: r.IfVersion}
	if err := checkWrite(r.Game, write, maxPlayerDocumentBytes); err != nil {
		return nil, err
	}
	rules, err := s.documentRules(ctx, r.Game)
	if err != nil {
		return nil, err
	}
	if !rules[r.Name].GetOwnerWrites() {
		return nil, refuse(codes.PermissionDenied, "%s does not let players write the document %s; "+
			"change it in a match, or set OwnerWrites in its DocumentRules", r.Game, r.Name)
	}
	var written []*tickhallv1.Document
	err = s.writeStore(ctx, func(tx *store.Tx) (err error) {
		if err := checkNotLinked(tx, write.Account); err != nil {
			return err
		}
		// The repeat of a call that succeeded finds its own content, one version on.
		written, err = readDocuments(tx, r.Game, write.Account, []string{r.Name})
		if err != nil || written[0].Json == r.Json && (r.IfVersion == nil || written[0].Version == *r.IfVersion+1) {
			return err
		}
		written, err = writeDocuments(tx, r.Game, []*tickhallv1.DocumentWrite{write})
		return err
	})
	if err != nil {
		return nil, err
	}
	return &tickhallv1.PutDocumentResponse{Document: written[0]}, nil
}

// documentRules returns what a game lets players do, by the document's name. The lobby knows no game code, so the rules
// come from the game's session processes. Where two versions of it differ, the stricter holds.
func (s *Server) documentRules(ctx context.Context, game string) (rules map[string]*saved.Rule, err error) {
	if s.store == nil {
		return nil, errNoStore
	}
	err = s.view.Find(ctx, func(state *registry.State) error {
		rules = map[string]*saved.Rule{}
		served := false
		for _, p := range state.Processes {
			if p.Game != game {
				continue
			}
			served = true
			for _, rule := range p.Documents {
				other := cmp.Or(rules[rule.Name], rule)
				rules[rule.Name] = &saved.Rule{
					OwnerReads: rule.OwnerReads && other.OwnerReads, OwnerWrites: rule.OwnerWrites && other.OwnerWrites, Public: rule.Public && other.Public,
				}
			}
		}
		if !served {
			return refuse(codes.Unavailable, "no session process serves the game %q, so the lobby does not know its documents; start one", game)
		}
		return nil
	})
	return rules, err
}

func (s savedDataAPI) ReadDocuments(ctx context.Context, r *tickhallv1.ReadDocumentsRequest) (*tickhallv1.ReadDocumentsResponse, error) {
	if err := checkRead(r.Game, r.Account, r.Names); err != nil {
		return nil, err
	}
	response := &tickhallv1.ReadDocumentsResponse{}
	return response, s.readStore(ctx, func(tx *store.Tx) (err error) {
		response.Documents, err = readDocuments(tx, r.Game, r.Account, r.Names)
		return err
	})
}

func (s savedDataAPI) WriteDocuments(ctx context.Context, r *tickhallv1.WriteDocumentsRequest) (*tickhallv1.WriteDocumentsResponse, error) {
	if len(r.Writes) == 0 || len(r.Writes) > maxWrites {
		return nil, invalid("the request has %d writes; give 1 to %d", len(r.Writes), maxWrites)
	}
	err := checkText("request_id", r.RequestId, maxLabelBytes)
	for _, write := range r.Writes {
		err = cmp.Or(err, checkWrite(r.Game, write, saved.MaxBytes))
	}
	if err != nil {
		return nil, err
	}
	// A match's keys start with its id, which has no NUL.
	key := "\x00" + r.Game + "\x00" + r.RequestId
	response := &tickhallv1.WriteDocumentsResponse{}
	return response, s.writeStore(ctx, func(tx *store.Tx) (err error) {
		_, response.Repeated, err = tx.Receipt(key)
		switch {
		case err != nil:
		case response.Repeated:
			response.Documents, err = readWritten(tx, r.Game, r.Writes)
		default:
			response.Documents, err = writeDocuments(tx, r.Game, r.Writes)
			if err == nil && r.RequestId != "" {
				err = tx.Settle(key, "")
			}
		}
		return err
	})
}

func checkRead(game, account string, names []string) error {
	if game == "" {
		return invalid("the request names no game; set game to the game's name")
	}
	if len(names) > saved.MaxDocuments {
		return invalid("the request names %d documents; keep it to %d", len(names), saved.MaxDocuments)
	}
	err := cmp.Or(checkText("game", game, maxLabelBytes), checkPlayer(&tickhallv1.Player{Account: account}))
	for _, name := range names {
		err = cmp.Or(err, asInvalid(saved.CheckName(name)))
	}
	return err
}

func checkWrite(game string, write *tickhallv1.DocumentWrite, maxBytes int) error {
	switch err := checkRead(game, write.Account, []string{write.Name}); {
	case err != nil:
		return err
	case len(write.Json) > maxBytes:
		return invalid("document %s has %d bytes; keep it to %d", write.Name, len(write.Json), maxBytes)
	case write.Json == "":
		return nil
	}
	if err := json.Unmarshal([]byte(write.Json), new(json.RawMessage)); err != nil {
		return invalid("document %s is not JSON (%v); send one JSON value as text", write.Name, err)
	}
	return nil
}

func checkNotLinked(tx *store.Tx, account string) error {
	linked, err := tx.LinkOf(account)
	if linked != "" {
		return errGuestLinked
	}
	return err
}

// heldBy returns an account's documents. A guest who has been linked stands for their account, since older results
// name them so.
func heldBy(tx *store.Tx, game, account string) (holder string, held []*saved.Document, err error) {
	linked, err := tx.LinkOf(account)
	if err != nil {
		return "", nil, err
	}
	holder = cmp.Or(linked, account)
	held, err = tx.Documents(game, holder)
	return holder, held, err
}

func readDocuments(tx *store.Tx, game, account string, names []string) (documents []*tickhallv1.Document, err error) {
	holder, held, err := heldBy(tx, game, account)
	for _, name := range names {
		documents = append(documents, describeDocument(saved.Find(held, holder, name)))
	}
	for _, d := range held {
		if len(names) == 0 && len(d.Body) > 0 {
			documents = append(documents, describeDocument(d))
		}
	}
	return documents, err
}

func readWritten(tx *store.Tx, game string, writes []*tickhallv1.DocumentWrite) (documents []*tickhallv1.Document, err error) {
	for _, write := range writes {
		read, err := readDocuments(tx, game, write.Account, []string{write.Name})
		if err != nil {
			return nil, err
		}
		documents = append(documents, read...)
	}
	return documents, nil
}

// writeDocuments leaves it to the transaction to undo the writes before one that fails.
func writeDocuments(tx *store.Tx, game string, writes []*tickhallv1.DocumentWrite) (written []*tickhallv1.Document, err error) {
	for _, write := range writes {
		holder, held, err := heldBy(tx, game, write.Account)
		if err != nil {
			return nil, err
		}
		version := saved.Find(held, holder, write.Name).Version
		if write.IfVersion != nil && *write.IfVersion != version {
			return nil, refuse(codes.Aborted, "document %s has version %d, and not %d; read it again, and redo the change", write.Name, version, *write.IfVersion)
		}
		next := &saved.Document{Account: holder, Name: write.Name, Version: version + 1, Body: []byte(write.Json)}
		err = tx.PutDocuments(game, held, []*saved.Document{next})
		if errors.Is(err, store.ErrTooManyDocuments) {
			return nil, refuse(codes.FailedPrecondition, "%v", err)
		}
		if err != nil {
			return nil, err
		}
		written = append(written, describeDocument(next))
	}
	return written, nil
}

func describeDocument(d *saved.Document) *tickhallv1.Document {
	return &tickhallv1.Document{Name: d.Name, Version: d.Version, Json: string(d.Body)}
}
