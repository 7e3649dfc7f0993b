package lobby

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"strings"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// These headers name the player for whom the backend acts. The first can carry only printable ASCII, with no space at
// either end. The second is in base64, as gRPC sends every header whose name ends in -bin.
const (
	accountHeader       = "tickhall-account"
	binaryAccountHeader = "tickhall-account-bin"
)

func namedPlayer(r *http.Request) (*tickhallv1.Player, error) {
	plain, encoded := header(r, accountHeader), header(r, binaryAccountHeader)
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	switch {
	case plain == "" && encoded == "":
		return nil, invalid("the backend must name the player for whom it acts; send the header %s, or %s for an account that is not ASCII",
			accountHeader, binaryAccountHeader)
	case plain != "" && encoded != "":
		return nil, invalid("the call has both %s and %s; send one", accountHeader, binaryAccountHeader)
	case err != nil:
		return nil, invalid("%s is not base64; encode the account's UTF-8, which a gRPC library does by itself", binaryAccountHeader)
	}
	player := &tickhallv1.Player{Account: cmp.Or(plain, string(decoded))}
	return player, checkPlayer(player)
}
