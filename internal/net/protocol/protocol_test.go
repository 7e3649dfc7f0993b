package protocol

import "testing"

func TestTheReasonThatClientsCompareKeepsItsWords(t *testing.T) {
	if MatchIsOver != "the match is over" {
		t.Errorf("released clients would take %q for another window that has their seat", MatchIsOver)
	}
}
