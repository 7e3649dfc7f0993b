package cli

import (
	"testing"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
)

func TestAnOperatorsKeyWorksAsAFileOrALobbysVariableHasIt(t *testing.T) {
	const key = "a-key-that-is-long-enough-for-an-operator"
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer etcd.Close()
	replica, err := lobby.Start(t.Context(), lobby.Config{
		Listen: "127.0.0.1:0", Etcd: services.EtcdConfig{Endpoints: []string{etcd.Addr()}}, OperatorKeys: []string{key}, Guests: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer replica.Close()
	for _, written := range []string{key + "\r\n", key + ",the-former-key"} {
		t.Setenv("TICKHALL_OPERATOR_KEY", written)
		start(t, "bans --lobby "+replica.Addr()).succeeds()
	}
	for written, cause := range map[string]string{"": "needs its operator key", "another": "refused the operator key"} {
		t.Setenv("TICKHALL_OPERATOR_KEY", written)
		start(t, "bans --lobby "+replica.Addr()).fails(1, cause, "TICKHALL_OPERATOR_KEY or --operator-key")
	}
}
