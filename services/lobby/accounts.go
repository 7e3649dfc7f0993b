package lobby

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// linkCheckTimeout is all that a store which hangs can add to a guest's sign-in.
	linkCheckTimeout = time.Second
	exportPieceBytes = 256 << 10
)

func (s accountAPI) LinkGuest(ctx context.Context, r *tickhallv1.LinkGuestRequest) (*tickhallv1.LinkGuestResponse, error) {
	account := caller(ctx).Account
	if strings.HasPrefix(account, guestPrefix) {
		return nil, refuse(codes.FailedPrecondition, "a guest cannot take another's progress; sign in with the account, and call again with the guest's secret")
	}
	guest, err := guestAccount(r.GuestSecret)
	if err != nil {
		return nil, err
	}
	if err := s.checkLinkable(ctx, guest); err != nil {
		return nil, err
	}
	err = s.writeStore(ctx, func(tx *store.Tx) error {
		if err := settleContest(tx, guest, account, r.Keep); err != nil {
			return err
		}
		return tx.Link(accountParts, guest, account)
	})
	if errors.Is(err, store.ErrLinkedElsewhere) {
		return nil, refuse(codes.FailedPrecondition, "that guest is already linked to another account; sign in with that one")
	}
	if err != nil {
		return nil, err
	}
	s.log.Info("a guest was linked", "guest", guest, "account", account)
	// The guest could never leave a party again.
	return &tickhallv1.LinkGuestResponse{Guest: guest}, s.view.LeaveParty(ctx, guest)
}

// checkLinkable keeps a link from escaping a ban, and one person from holding two seats.
func (s *Server) checkLinkable(ctx context.Context, guest string) error {
	if err := s.view.Sync(ctx); err != nil {
		return err
	}
	return s.view.Find(ctx, func(state *registry.State) error {
		ticket := state.TicketOf(guest)
		_, seat := state.SeatOf(ticket, guest)
		if ticket.Waiting() || seat != nil {
			return refuse(codes.FailedPrecondition, "the guest is in a queue or a match; leave it, and link again")
		}
		return state.CheckBan(guest)
	})
}

// settleContest decides about the documents that both have. The link itself keeps the account's.
func settleContest(tx *store.Tx, guest, account string, keep tickhallv1.Keep) error {
	switch keep {
	case tickhallv1.Keep_KEEP_ACCOUNT:
		return nil
	case tickhallv1.Keep_KEEP_GUEST:
		return tx.YieldContested(guest, account)
	}
	names, err := tx.Contested(guest, account)
	if err == nil && len(names) > 0 {
		return refuse(codes.AlreadyExists, "the guest and the account have each saved %s; ask the player whose to keep, and call again with that",
			strings.Join(names, ", "))
	}
	return err
}

// checkGuest refuses a guest who has been linked. If the store cannot say, the guest gets in, and what they earn still
// goes to their account.
func (s *Server) checkGuest(ctx context.Context, guest string) error {
	ctx, cancel := context.WithTimeout(ctx, linkCheckTimeout)
	defer cancel()
	err := s.readStore(ctx, func(tx *store.Tx) error { return checkNotLinked(tx, guest) })
	if errors.Is(err, errGuestLinked) {
		return err
	}
	return nil
}

func (s privacyAPI) ExportAccount(r *tickhallv1.ExportAccountRequest, stream grpc.ServerStreamingServer[tickhallv1.ExportAccountResponse]) error {
	log, err := s.orderLog(stream.Context(), r.Operator)
	if err != nil {
		return err
	}
	if err := checkOrder(r.Account, ""); err != nil {
		return err
	}
	all, err := s.export(stream.Context(), r.Account)
	if err != nil {
		return err
	}
	encoded, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return refuse(codes.Internal, "the account's data cannot be written as JSON: %v", err)
	}
	log.Info("an operator exported an account", "account", r.Account)
	for len(encoded) > 0 {
		size := min(len(encoded), exportPieceBytes)
		for size < len(encoded) && !utf8.RuneStart(encoded[size]) {
			size--
		}
		if err := stream.Send(&tickhallv1.ExportAccountResponse{Json: string(encoded[:size])}); err != nil {
			return err
		}
		encoded = encoded[size:]
	}
	return nil
}

func (s *Server) export(ctx context.Context, account string) (map[string]any, error) {
	all := map[string]any{"account": account}
	names, err := s.namesOf(ctx, account)
	if err == nil && s.store != nil {
		err = s.store.Read(ctx, func(tx *store.Tx) (err error) {
			all, err = tx.Export(accountParts, account)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	results, err := s.registry.ResultsOf(ctx, names)
	if err != nil {
		return nil, err
	}
	recent := []json.RawMessage{}
	for _, result := range results {
		encoded, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(result)
		if err != nil {
			return nil, err
		}
		recent = append(recent, encoded)
	}
	all["recent_results"] = recent
	if ban := s.banOf(account); ban != nil {
		exported := map[string]any{"reason": ban.Reason}
		if ban.DeadlineMs != 0 {
			exported["expire_time"] = time.UnixMilli(ban.DeadlineMs).UTC()
		}
		all["ban"] = exported
	}
	return all, nil
}

// namesOf returns an account with the guests that were linked to it.
func (s *Server) namesOf(ctx context.Context, account string) (names []string, err error) {
	if s.store != nil {
		err = s.store.Read(ctx, func(tx *store.Tx) (err error) {
			names, err = tx.GuestsOf(account)
			return err
		})
	}
	return append(names, account), err
}

func (s *Server) banOf(account string) (ban *record.Ban) {
	s.view.Read(func(state *registry.State) { ban = state.Bans[account] })
	if !ban.Holds(time.Now()) {
		return nil
	}
	return ban
}

// EraseAccount leaves the store for last, so that a repeat after a failure still finds the account's guests.
func (s privacyAPI) EraseAccount(ctx context.Context, r *tickhallv1.EraseAccountRequest) (*tickhallv1.EraseAccountResponse, error) {
	log, err := s.orderLog(ctx, r.Operator)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(r.Account, ""); err != nil {
		return nil, err
	}
	names, err := s.namesOf(ctx, r.Account)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if err := s.view.LeaveParty(ctx, name); err != nil {
			return nil, err
		}
		_, err := s.view.Kick(ctx, name, "your account has been erased")
		if err != nil && !errors.Is(err, registry.ErrNotPlaying) {
			return nil, err
		}
	}
	inEtcd, err := s.view.Anonymize(ctx, names)
	if err != nil {
		return nil, err
	}
	var inStore bool
	if s.store != nil {
		err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
			inStore, err = tx.Erase(accountParts, r.Account, time.Now())
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	log.Info("an operator erased an account") // naming it would keep it in the log
	return &tickhallv1.EraseAccountResponse{Found: inEtcd || inStore, Banned: s.banOf(r.Account) != nil}, nil
}
