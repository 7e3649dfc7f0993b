package ball

import (
	"fmt"
	"math"
	"strconv"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Board is the score. There is one in a match.
type Board struct {
	Goals [2]uint8
	// End is the match's last tick.
	End uint32
}

// Goal says who scored. Scorer is of the other team if it was an own goal.
type Goal struct {
	Team   uint8 `net:"max=1"`
	Scorer sessioncore.PlayerID
}

var (
	// Boards has the score.
	Boards = sessioncore.NewClass[Board, none]("board")
	// Scored comes from the server alone, as a cheer cannot be taken back.
	Scored = sessioncore.NewEvent[Goal]("scored")
)

const defaultSeconds = 120

func start(server *sessioncore.Authority) {
	seconds, err := strconv.ParseUint(server.Setting("seconds"), 10, 16)
	if err != nil || seconds == 0 {
		seconds = defaultSeconds
	}
	Boards.Spawn(server, 0, Board{End: uint32(seconds) * uint32(server.TickRate())}, none{})
	Balls.Spawn(server, 0, Ball{}, none{})
}

func join(server *sessioncore.Authority, id sessioncore.PlayerID) {
	if player, _ := server.Player(id); !player.Spectator {
		lineUp(server, Cars.Spawn(server, id, Car{Team: uint8(player.Team % 2)}, Tank{}))
	}
}

// lineUp puts a car somewhere before its own goal, facing the ball.
func lineUp(server *sessioncore.Authority, car sessioncore.Entity[Car, Tank]) {
	at := GoalOf(car.Global.Team).Scale(0.6).Add(geom.Vec2{Y: float64(server.Rand.IntN(25) - 12)})
	*car.Global = Car{Position: at, Rotation: geom.FromYaw(at.Scale(-1).Angle()), Team: car.Global.Team}
	car.Internal.Fuel = FullTank
	car.Teleported()
}

func referee(server *sessioncore.Authority) {
	boardID, _, _ := Boards.OwnedBy(server, 0)
	board, _ := Boards.Edit(server, boardID)
	ballID, ball, _ := Balls.OwnedBy(server, 0)
	if math.Abs(ball.Position.X) >= HalfLength-BallRadius && math.Abs(ball.Position.Y) < HalfGoalSize {
		goal := Goal{Scorer: ball.LastTouch}
		if ball.Position.X < 0 {
			goal.Team = 1
		}
		board.Global.Goals[goal.Team] = min(board.Global.Goals[goal.Team], math.MaxUint8-1) + 1
		Scored.Send(server, sessioncore.ToAll(), goal)
		kickOff(server, ballID)
	}
	if server.Number >= board.Global.End {
		server.End(result(server, board.Global.Goals))
	}
}

func kickOff(server *sessioncore.Authority, ballID sessioncore.EntityID) {
	ball, _ := Balls.Edit(server, ballID)
	*ball.Global = Ball{}
	ball.Teleported()
	for id := range Cars.All(server) {
		car, _ := Cars.Edit(server, id)
		lineUp(server, car)
	}
}

func result(server *sessioncore.Authority, goals [2]uint8) sessioncore.Result {
	result := sessioncore.Result{Reason: fmt.Sprintf("full time at %d to %d", goals[0], goals[1])}
	for id, car := range Cars.All(server) {
		owner, _ := server.Owner(id)
		line := sessioncore.PlayerResult{Player: owner, Rank: 1, Score: int64(goals[car.Team])}
		if goals[car.Team] < goals[1-car.Team] {
			line.Rank = 2
		}
		result.Players = append(result.Players, line)
	}
	return result
}
