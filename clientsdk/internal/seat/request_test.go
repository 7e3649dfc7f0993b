package seat

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/sessioncore"
)

func TestAKickDoesNotPassForTheRefusalOfARequest(t *testing.T) {
	s := AtHome(nil, stalled{}, Stats{})
	defer s.Close(true)
	var answer error
	_ = s.Request("/s/m", nil, func(_ []byte, err error) { answer = err })
	s.end(sessioncore.Refuse(sessioncore.CodePermissionDenied, "kicked"))
	if err := s.Update(0); sessioncore.CodeOf(err) == 0 || sessioncore.CodeOf(answer) != 0 || !strings.Contains(answer.Error(), "kicked") {
		t.Errorf("the seat ended with %#v, and the request with %#v", err, answer)
	}
}
