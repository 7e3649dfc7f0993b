package lobby

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tickhall/tickhall/internal/net/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func (s lobbyAPI) SignIn(ctx context.Context, r *tickhallv1.SignInRequest) (*tickhallv1.SignInResponse, error) {
	var player *tickhallv1.Player
	var err error
	if proof, ok := r.Proof.(*tickhallv1.SignInRequest_IdToken); ok {
		player, err = s.oidc.identify(ctx, proof.IdToken)
	} else {
		player, err = s.guest(ctx, r.GetGuestSecret())
	}
	if err != nil {
		return nil, err
	}
	player.DisplayName = cmp.Or(player.DisplayName, r.DisplayName)
	access, err := s.mint(player)
	return &tickhallv1.SignInResponse{Access: access}, err
}

const guestPrefix = "guest:"

func (s *Server) guest(ctx context.Context, secret string) (*tickhallv1.Player, error) {
	if !s.cfg.Guests {
		return nil, refuse(codes.PermissionDenied, "this lobby takes no guests; sign in with an account, or start it with --guests")
	}
	account, err := guestAccount(cmp.Or(secret, rand.Text()))
	if err != nil {
		return nil, err
	}
	return &tickhallv1.Player{Account: account}, s.checkGuest(ctx, account)
}

// guestAccount derives the account from the secret, so that nothing need be stored.
func guestAccount(secret string) (string, error) {
	if len(secret) < 16 || len(secret) > 256 {
		return "", invalid("guest_secret has %d characters; use 16 to 256 random ones", len(secret))
	}
	return guestPrefix + digest("guest", secret), nil
}

// digest hashes its parts, which hold no NUL but in the last, to 24 lower-case letters and digits.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:15]))
}

func (s *Server) mint(p *tickhallv1.Player) (*tickhallv1.AccessToken, error) {
	if err := cmp.Or(checkPlayer(p), s.checkBan(p.GetAccount())); err != nil {
		return nil, err
	}
	access := token.Access{Account: p.Account, DisplayName: p.DisplayName, Skill: p.Skill, QueueSkills: p.QueueSkills}
	signed, err := s.signer.Load().SignAccess(access, time.Now().Add(s.cfg.TokenLifetime))
	if len(signed) > token.MaxBytes {
		return nil, invalid("the player's token would have %d bytes; shorten the account or drop some queue_skills, to keep it to %d",
			len(signed), token.MaxBytes)
	}
	return &tickhallv1.AccessToken{Token: signed, Account: p.Account, Lifetime: durationpb.New(s.cfg.TokenLifetime)}, err
}

// rotateKey signs with a new key once the fleet can find it. A key stays published until every token that it
// signed has expired, with an hour to spare in case etcd is down when its successor is due.
func (s *Server) rotateKey(ctx context.Context) error {
	next := token.NewSigner()
	deadline := time.Now().Add(s.cfg.keyRotation + s.cfg.TokenLifetime + time.Hour)
	if err := s.view.PublishKey(ctx, next.ID, next.Public, deadline); err != nil {
		return err
	}
	s.signer.Store(next)
	return nil
}
