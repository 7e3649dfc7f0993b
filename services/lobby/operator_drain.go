package lobby

import (
	"context"
	"errors"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/registry"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func (s operatorAPI) DrainProcess(ctx context.Context, r *tickhallv1.DrainProcessRequest) (*tickhallv1.DrainProcessResponse, error) {
	err := s.registry.OrderDrain(ctx, r.Name)
	if errors.Is(err, registry.ErrNoProcess) {
		return nil, refuse(codes.NotFound, "%v", err)
	}
	return &tickhallv1.DrainProcessResponse{}, err
}
