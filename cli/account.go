package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"google.golang.org/protobuf/proto"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

// accountTimeout allows for reading every result that etcd keeps.
const accountTimeout = 5 * time.Minute

type exportCommand struct {
	Account  string        `arg:"" help:"The player's account."`
	Operator operatorFlags `embed:""`
	By       operatorName  `embed:""`
}

func (c *exportCommand) Run(ctx context.Context, k *kong.Context) error {
	lobby, err := newLobbyClient(c.Operator.Lobby, c.Operator.LobbyCA)
	if err != nil {
		return err
	}
	defer lobby.close()
	var whole strings.Builder
	request := &tickhallv1.ExportAccountRequest{Account: c.Account, Operator: c.By.name()}
	err = lobby.stream(ctx, tickhallv1grpc.PrivacyService_ExportAccount_FullMethodName, c.Operator.OperatorKey, request, func(first bool, message []byte) error {
		if first {
			whole.Reset()
		}
		var piece tickhallv1.ExportAccountResponse
		err := proto.Unmarshal(message, &piece)
		whole.WriteString(piece.Json)
		return err
	})
	if err == nil {
		_, err = fmt.Fprintln(k.Stdout, whole.String())
	}
	return err
}

type eraseCommand struct {
	Account  string        `arg:"" help:"The player's account."`
	Yes      bool          `help:"Confirm it. It cannot be undone."`
	Operator operatorFlags `embed:""`
	By       operatorName  `embed:""`
}

func (c *eraseCommand) Validate() error {
	if !c.Yes {
		return errors.New(`this deletes the account's saved data, ratings and history for good; look at them with "export", and then give --yes`)
	}
	return nil
}

func (c *eraseCommand) Run(ctx context.Context, k *kong.Context) error {
	var response tickhallv1.EraseAccountResponse
	request := &tickhallv1.EraseAccountRequest{Account: c.Account, Operator: c.By.name()}
	err := c.Operator.call(ctx, tickhallv1grpc.PrivacyService_EraseAccount_FullMethodName, request, &response)
	if err != nil {
		return err
	}
	outcome := c.Account + " is erased"
	if !response.Found {
		outcome = "nothing was stored about " + c.Account
	}
	if response.Banned {
		outcome += `; its ban stays until "unban" lifts it`
	}
	_, err = fmt.Fprintln(k.Stdout, outcome)
	return err
}
