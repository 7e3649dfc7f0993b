package registry

import (
	"context"
	"errors"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc"

	"github.com/tickhall/tickhall/internal/base/wait"
)

const (
	// stallTimeout is how long a read or a watch stays with a member that may be cut off and not know it yet.
	stallTimeout = time.Second
	// electionPoll is the pause after as many refusals as there are members.
	electionPoll = 25 * time.Millisecond
)

// requireLeader keeps calls from waiting on a member that is cut off from the others. Such a member refuses the call
// before it acts on it, so even a write can go to the next.
func requireLeader(members int) grpc.UnaryClientInterceptor {
	return func(ctx context.Context, method string, request, response any, conn *grpc.ClientConn,
		invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		ctx = clientv3.WithRequireLeader(ctx)
		leaderless := func(err error) bool { return errors.Is(rpctypes.Error(err), rpctypes.ErrNoLeader) }
		if members > 1 && method == etcdserverpb.KV_Range_FullMethodName {
			first, cancel := context.WithTimeout(ctx, stallTimeout)
			defer cancel()
			deadline, _ := first.Deadline()
			err := invoke(first, method, request, response, conn, options...)
			if err == nil || !leaderless(err) && time.Now().Before(deadline) {
				return err
			}
		}
		for attempt := 1; ; attempt++ {
			err := invoke(ctx, method, request, response, conn, options...)
			if !leaderless(err) {
				return err
			}
			if attempt%members != 0 {
				continue
			}
			slept := wait.Sleep(ctx, electionPoll)
			if !slept {
				return err
			}
		}
	}
}
