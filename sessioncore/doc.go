// Package sessioncore is what a game is written on, and the two engines that run it: an authoritative
// [Server] and a predicting [Client]. It has no sockets, goroutines, wall clock or global randomness.
// Time and bytes are arguments, so a match is a function of its checkpoint and its journal.
//
// # Writing a game
//
// A game declares its parts as package-level handles, and gives them behaviour in [NewGame]:
//
//	type Body struct {
//		Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
//	}
//	type Input struct {
//		Move geom.Vec2 `net:"min=-1,max=1,step=1/8"`
//	}
//
//	var (
//		Runners  = sessioncore.NewClass[Body, struct{}]("runner")
//		Controls = sessioncore.NewInput[Input]()
//	)
//
// The parts are a [Class] of entities, the [Input], an [Event], server-only [MatchState] and [PlayerState],
// a request's [Method], a [Job], an [Asset], a [Document] of saved data and a [Change] to it, a [Move] to another
// match, and [EachTick]. Callbacks get a [Tick], which on the server has an [Authority].
// A client shows the game through a [Stage] and [Present]. Package simtest tests a game, and docs/authors/guide.md builds one.
//
// # Fields
//
// State, inputs and events are structs of bools, numbers, geom's vectors and rotations, [EntityID]s, strings,
// nested structs, arrays, slices, [List]s and [Map]s. The `net` tag says how a field travels, and a struct, array or slice
// hands its tag down to what it holds:
//
//	min=, max=   the range, to which values are clamped
//	step=        a float's precision, such as 1/256
//	bits=        a rotation's precision, 6 to 20 bits a component; the default is 16
//	len=         the most bytes of a string or items of a slice, list or map; the rest is cut off
//	keylen=      the most bytes of a map's key
//	interpolate  blend this float, vector or rotation between ticks when it is shown
//	position     where the entity is; the default is the global field named Position
//	rotation     how it is turned; the default is the global field named Rotation
//	parent       the [EntityID] that those two are relative to
//	server       send this to nobody
//
// An untagged number is sent exactly. NaN becomes zero. Both sides round the input before each tick and the
// state after it, so a right prediction equals the server's state to the bit.
//
// # The order of a tick
//
//  1. Collect input: each player's input for this tick is clamped, checked and rounded.
//  2. Simulate: [Rules.Start] on tick 1; then joins, leaves, requests and jobs' answers as they came; then
//     [Behavior.Tick], class by class as declared and by ascending id; then [EachTick]; then [Rules.Tick]; and
//     [Rules.Ending] if the match has ended. A client runs only EachTick, and Behavior.Tick for what it predicts.
//     Behavior.Spawn and Behavior.Despawn run inside the call that spawns or destroys, and an entity first ticks
//     on the tick after its spawn.
//  3. Sync state: changed entities are rounded, and the server sends snapshots.
//  4. Present, once a frame on a client: [Visual.Spawn] and [Visual.AuthorityChanged], then events, then
//     [Visual.Despawn], then [Visual.Draw].
//
// # What a game can ignore
//
// The session process and the client SDK drive the engines, so a game needs none of [Server], [ServerConfig],
// [ServerStats], [Restore], [RestoreConfig], [Link], [Request], [Work], [Client] and [Baseline]. They are for a
// benchmark, a test, or a transport of one's own, which runs these two loops:
//
//	server.Connect(player, link)  // the server polls and sends through the Link
//	server.Update(elapsed)
//	for _, work := range server.Jobs() { … } // Work.Run on any goroutine, and then Server.Answer
//
//	client := NewClient(stage, send)
//	client.Apply(baseline)    // from Game.OpenBaseline, for each that Link.SendBaseline delivers
//	client.Receive(datagram)  // for each that Link.SendDatagram delivers
//	client.Update(elapsed)    // once a frame
package sessioncore
