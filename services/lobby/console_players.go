package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/fleet/consolev1"
	"github.com/tickhall/tickhall/internal/fleet/ladder"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
)

const (
	maxPlayersFound, maxPastMatches = 50, 50
	// lookupTimeout is all that a store which hangs can add to an operator's question.
	lookupTimeout = 2 * time.Second
)

// lookUp reads the store for a question that is worth answering without it, and says why it could not.
func (s *Server) lookUp(ctx context.Context, read func(*store.Tx) error) (problem error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	err := s.readStore(ctx, read)
	if err == nil || errors.Is(err, errNoStore) {
		return err
	}
	s.logStoreFailure("an operator's question", err)
	return errStoreAway
}

func (s consoleAPI) FindPlayers(ctx context.Context, r *consolev1.FindPlayersRequest) (*consolev1.FindPlayersResponse, error) {
	if r.Search == "" {
		return nil, invalid("the search is empty; give a name or an account")
	}
	if err := checkText("search", r.Search, maxAccountBytes); err != nil {
		return nil, err
	}
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	players, problem := s.findPlayers(ctx, r.Search)
	out := &consolev1.FindPlayersResponse{
		Players: players[:min(len(players), maxPlayersFound)], More: len(players) > maxPlayersFound, StoreProblem: status.Convert(problem).Message(),
	}
	s.view.Read(func(state *registry.State) {
		for _, p := range out.Players {
			locate(state, p)
		}
	})
	return out, nil
}

// findPlayers puts exact matches first, and among those the players who are here.
func (s *Server) findPlayers(ctx context.Context, search string) (players []*consolev1.PlayerSummary, storeProblem error) {
	var exact, partial, stored []*consolev1.PlayerSummary
	here, lower := s.namesHere(), strings.ToLower(search)
	for account, name := range here {
		switch {
		case strings.EqualFold(account, search) || strings.EqualFold(name, search):
			exact = append(exact, &consolev1.PlayerSummary{Account: account, DisplayName: name})
		case strings.Contains(strings.ToLower(name), lower) || strings.Contains(strings.ToLower(account), lower):
			partial = append(partial, &consolev1.PlayerSummary{Account: account, DisplayName: name})
		}
	}
	storeProblem = s.lookUp(ctx, func(tx *store.Tx) error {
		byAccount, err := readPlayer(tx, search)
		if err != nil {
			return err
		}
		stored, err = ladder.Named(tx, search)
		if isStored(byAccount) {
			stored = slices.Insert(stored, 0, byAccount.Player)
		}
		return err
	})
	byName := func(a, b *consolev1.PlayerSummary) int {
		return cmp.Or(cmp.Compare(a.DisplayName, b.DisplayName), cmp.Compare(a.Account, b.Account))
	}
	slices.SortFunc(exact, byName)
	slices.SortFunc(partial, byName)
	listed := map[string]*consolev1.PlayerSummary{}
	for _, p := range slices.Concat(exact, stored, partial) {
		if earlier := listed[p.Account]; earlier != nil {
			earlier.DisplayName = cmp.Or(earlier.DisplayName, p.DisplayName) // a ban has no name
			continue
		}
		listed[p.Account] = p
		players = append(players, p)
	}
	return players, storeProblem
}

// namesHere returns the display name of each account that etcd knows. It holds the view only to copy pointers.
func (s *Server) namesHere() map[string]string {
	var banned []string
	var parties []*record.Party
	var tickets []*record.Ticket
	s.view.Read(func(state *registry.State) {
		banned = slices.Collect(maps.Keys(state.Bans))
		parties = slices.Collect(maps.Values(state.Parties))
		tickets = slices.Collect(maps.Values(state.Tickets)) // a seat keeps its ticket
	})
	names := make(map[string]string, len(tickets))
	for _, account := range banned {
		names[account] = ""
	}
	note := func(entrants []*record.Entrant) {
		for _, e := range entrants {
			names[e.Player.GetAccount()] = e.Player.GetDisplayName()
		}
	}
	for _, party := range parties {
		note(party.Members)
	}
	slices.SortFunc(tickets, olderTicket) // so that the latest name stays
	for _, ticket := range tickets {
		note(ticket.Entrants)
	}
	return names
}

// locate fills in where a player is, and reports whether etcd knows them at all.
func locate(state *registry.State, p *consolev1.PlayerSummary) (known bool) {
	ticket := state.TicketOf(p.Account)
	for _, e := range slices.Concat(state.PartyOf(p.Account).GetMembers(), ticket.GetEntrants()) {
		if e.Player.GetAccount() == p.Account {
			p.DisplayName, known = cmp.Or(e.Player.DisplayName, p.DisplayName), true
		}
	}
	if m, _ := liveSeat(state, p.Account); m != nil {
		p.MatchId, p.Queue = m.Id, m.Queue
	} else if ticket.Waiting() {
		p.Queue = ticket.Spec.GetQueue()
	}
	if ban := state.Bans[p.Account]; ban.Holds(time.Now()) {
		p.Ban, known = describeBan(p.Account, ban), true
	}
	return known
}

func liveSeat(state *registry.State, account string) (*record.Match, *record.Seat) {
	m, seat := state.SeatOf(state.TicketOf(account), account)
	if m.GetPhase() == record.Phase_PHASE_FINISHED {
		return nil, nil
	}
	return m, seat
}

// readPlayer returns what the store has about an account.
func readPlayer(tx *store.Tx, account string) (*consolev1.GetPlayerResponse, error) {
	linked, err := tx.LinkOf(account)
	if err != nil {
		return nil, err
	}
	account = cmp.Or(linked, account)
	out := &consolev1.GetPlayerResponse{Player: &consolev1.PlayerSummary{Account: account}}
	out.Ratings, err = ladder.Standings(tx, account)
	if err != nil {
		return nil, err
	}
	out.Matches, err = ladder.Latest(tx, account, maxPastMatches)
	if err != nil {
		return nil, err
	}
	if len(out.Matches) > 0 {
		out.Player.DisplayName = out.Matches[0].Own.DisplayName
	}
	games, err := tx.GamesOf(account)
	for _, game := range games {
		documents, err := readDocuments(tx, game, account, nil)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			out.Documents = append(out.Documents, &consolev1.GameDocument{Game: game, Document: document})
		}
	}
	return out, err
}

func isStored(p *consolev1.GetPlayerResponse) bool {
	return len(p.Ratings) > 0 || len(p.Matches) > 0 || len(p.Documents) > 0
}

func (s consoleAPI) GetPlayer(ctx context.Context, r *consolev1.GetPlayerRequest) (*consolev1.GetPlayerResponse, error) {
	if err := checkOrder(r.Account, ""); err != nil {
		return nil, err
	}
	out, err := s.knownPlayer(ctx, r.Account)
	if err != nil {
		return nil, err
	}
	var ticket *record.Ticket
	var match *record.Match
	var seat *record.Seat
	s.view.Read(func(state *registry.State) {
		ticket = state.TicketOf(out.Player.Account)
		match, seat = liveSeat(state, out.Player.Account)
	})
	if ticket.Waiting() {
		out.Wait = s.explain(ticket)
	}
	if match != nil {
		stats, err := s.registry.MatchStatsOf(ctx, match)
		if err != nil {
			return nil, err
		}
		out.Seat = seatStatus(seat, stats)
	}
	return out, nil
}

// knownPlayer refuses an account of which neither etcd nor the store has anything.
func (s *Server) knownPlayer(ctx context.Context, account string) (*consolev1.GetPlayerResponse, error) {
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	var out *consolev1.GetPlayerResponse
	problem := s.lookUp(ctx, func(tx *store.Tx) (err error) {
		out, err = readPlayer(tx, account)
		return err
	})
	if problem != nil {
		out = &consolev1.GetPlayerResponse{Player: &consolev1.PlayerSummary{Account: account}, StoreProblem: status.Convert(problem).Message()}
	}
	var here bool
	s.view.Read(func(state *registry.State) { here = locate(state, out.Player) })
	switch {
	case here || isStored(out):
		return out, nil
	case errors.Is(problem, errStoreAway):
		return nil, problem
	}
	return nil, s.explainNobody(ctx, account)
}

// explainNobody helps one who has given a display name in place of an account.
func (s *Server) explainNobody(ctx context.Context, account string) error {
	const maxListed = 3
	players, _ := s.findPlayers(ctx, account)
	var accounts []string
	for _, p := range players {
		if strings.EqualFold(p.DisplayName, account) && len(accounts) < maxListed {
			accounts = append(accounts, fmt.Sprintf("%q", p.Account))
		}
	}
	remedy := "look for the player in the console, or in the status of their match"
	if len(accounts) > 0 {
		remedy = "that is a display name, so give an account that has it: " + strings.Join(accounts, ", ")
	}
	return refuse(codes.NotFound, "nobody by the account %q is here; %s", account, remedy)
}

func (s consoleAPI) GetFinishedMatch(ctx context.Context, r *consolev1.GetFinishedMatchRequest) (*consolev1.GetFinishedMatchResponse, error) {
	if err := checkText("match_id", r.MatchId, maxLabelBytes); err != nil {
		return nil, err
	}
	out := &consolev1.GetFinishedMatchResponse{}
	err := s.readStore(ctx, func(tx *store.Tx) (err error) {
		out.Match, err = ladder.FinishedMatch(tx, r.MatchId)
		return err
	})
	if err == nil && out.Match == nil {
		err = refuse(codes.NotFound, "the store has no match %.40q; it keeps no rooms, and gets a match a moment after its end", r.MatchId)
	}
	return out, err
}
