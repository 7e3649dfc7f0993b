package hall

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/sessioncore"
)

var keyText = base64.RawURLEncoding

// secret derives a secret from the match's key, so that none needs storing or moving.
func (r *Slot) secret(purpose string) []byte {
	mac := hmac.New(sha256.New, r.key)
	mac.Write([]byte(purpose))
	return mac.Sum(nil)[:16]
}

func (r *Slot) inviteSecret() []byte { return r.secret("invite") }

// seatKey is PLAYER.SECRET.MATCH.
func (r *Slot) seatKey(player sessioncore.PlayerID) string {
	return fmt.Sprintf("%d.%s.%s", player, keyText.EncodeToString(r.secret(fmt.Sprint("seat ", uint32(player)))), r.id)
}

// spectatorKey has ~ and the account in place of the player.
func (r *Slot) spectatorKey(account string) string {
	return fmt.Sprintf("~%s.%s.%s", keyText.EncodeToString([]byte(account)), keyText.EncodeToString(r.secret("spectator "+account)), r.id)
}

// checkKey takes a key of either kind. The comparison refuses one whose first part does not decode.
func (h *Hall) checkKey(key string) (credential, error) {
	if parts := strings.SplitN(key, ".", 3); len(parts) == 3 {
		r, err := h.slot(parts[2])
		if err != nil {
			return credential{}, err
		}
		player, _ := strconv.ParseUint(parts[0], 10, 32)
		if hmac.Equal([]byte(key), []byte(r.seatKey(sessioncore.PlayerID(player)))) {
			return credential{slot: r, player: sessioncore.PlayerID(player)}, nil
		}
		account, _ := keyText.DecodeString(strings.TrimPrefix(parts[0], "~"))
		if hmac.Equal([]byte(key), []byte(r.spectatorKey(string(account)))) {
			return credential{slot: r, spectator: string(account)}, nil
		}
	}
	return credential{}, protocol.Refuse(sessioncore.CodeUnauthenticated, "the seat key is missing, forged or damaged; use the one that joining gave")
}
